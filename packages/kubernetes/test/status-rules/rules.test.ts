import * as fc from "fast-check";
import { expect, test } from "vitest";
import { computeStatus } from "../../src/status/rules/index.ts";

const VERSIONS = {
  Deployment: "apps/v1",
  StatefulSet: "apps/v1",
  ReplicaSet: "apps/v1",
  DaemonSet: "apps/v1",
  Job: "batch/v1",
  CronJob: "batch/v1",
  PodDisruptionBudget: "policy/v1",
  CustomResourceDefinition: "apiextensions.k8s.io/v1",
  Widget: "example.com/v1",
};
const BORN = Date.parse("2026-01-01T00:00:00Z");

function live(kind, status = {}, spec = {}, metadata = {}) {
  const base = { name: "a", uid: "1", generation: 2, creationTimestamp: new Date(BORN).toISOString() };
  return { apiVersion: VERSIONS[kind] ?? "v1", kind, metadata: { ...base, ...metadata }, spec, status };
}

/** Conditions from text such as "Ready=False/Reason". */
const when = (...texts) => ({
  conditions: texts.map((text) => text.split(/[=/]/)).map(([type, status, reason]) => ({ type, status, reason })),
});
const two = { replicas: 2 };
const rolled = {
  replicas: 2,
  updatedReplicas: 2,
  readyReplicas: 2,
  availableReplicas: 2,
  currentReplicas: 2,
  fullyLabeledReplicas: 2,
};
const daemons = {
  observedGeneration: 2,
  desiredNumberScheduled: 2,
  currentNumberScheduled: 2,
  updatedNumberScheduled: 2,
  numberReady: 2,
  numberAvailable: 2,
};
const deadline = { ...two, progressDeadlineSeconds: 600 };
const partition = { ...two, updateStrategy: { rollingUpdate: { partition: 1 } } };
const waiting = (phase, reason) => ({ phase, containerStatuses: [{ name: "web", state: { waiting: { reason } } }] });
const unschedulable = { phase: "Pending", ...when("PodScheduled=False/Unschedulable") };

test.each([
  ["NotFound: Does not exist", undefined],
  [
    "Terminating: Being deleted; held by finalizers: a/b",
    live("Secret", {}, {}, { deletionTimestamp: "now", finalizers: ["a/b"] }),
  ],
  [
    "InProgress: Its controller has seen generation 1, not yet 2",
    live("Widget", { observedGeneration: 1, ...when("Stalled=True") }),
  ],
  ["Unknown: status.observedGeneration is not a number", live("Widget", { observedGeneration: "abc" })],
  ["InProgress: Reconciling: Busy", live("Widget", when("Stalled=True", "Reconciling=True/Busy"))],
  ["Failed: Stalled: Quota", live("Widget", when("Stalled=True/Quota", "Ready=True"))],
  ["InProgress: Not ready: Issuing", live("Widget", when("Ready=False/Issuing"))],
  ["InProgress: Not ready", live("Widget", when("Ready=Unknown"))],
  ["Current: Ready", live("Widget", when("Ready=True", "Stalled=False"))],
  ["Current: Exists", { ...live("Deployment"), apiVersion: "example.com/v1" }],
  ["Current: Exists", live("CronJob", when("Ready=False"))],
  ["InProgress: 0 of 1 Pods created: FailedCreate", live("Deployment", when("ReplicaFailure=True/FailedCreate"))],
  ["InProgress: 1 of 2 Pods updated", live("Deployment", { ...rolled, updatedReplicas: 1 }, two)],
  ["InProgress: 1 of 3 Pods still to be removed", live("Deployment", { ...rolled, replicas: 3 }, two)],
  ["InProgress: 1 of 2 Pods ready", live("Deployment", { ...rolled, readyReplicas: 1 }, two)],
  ["InProgress: 1 of 2 Pods available", live("Deployment", { ...rolled, availableReplicas: 1 }, two)],
  ["InProgress: Not available yet", live("Deployment", rolled, two)],
  [
    "InProgress: The new ReplicaSet is not available yet",
    live("Deployment", { ...rolled, ...when("Available=True") }, deadline),
  ],
  ["Current: 2 of 2 Pods ready", live("Deployment", { ...rolled, ...when("Available=True") }, two)],
  [
    "Current: 2 of 2 Pods ready",
    live("Deployment", { ...rolled, ...when("Available=True", "Progressing=True/NewReplicaSetAvailable") }, deadline),
  ],
  [
    "Failed: The rollout is stuck: ProgressDeadlineExceeded",
    live("Deployment", when("Progressing=False/ProgressDeadlineExceeded")),
  ],
  [
    "Current: Pods are updated when they are deleted",
    live("StatefulSet", {}, { updateStrategy: { type: "OnDelete" } }),
  ],
  ["InProgress: 1 of 3 Pods still to be removed", live("StatefulSet", { ...rolled, replicas: 3 }, two)],
  ["InProgress: 0 of 1 Pods updated", live("StatefulSet", { ...rolled, updatedReplicas: 0 }, partition)],
  [
    "Current: 2 of 2 Pods ready",
    live("StatefulSet", { ...rolled, updatedReplicas: 1, updateRevision: "b" }, partition),
  ],
  [
    "InProgress: Rolling out revision b",
    live("StatefulSet", { ...rolled, currentRevision: "a", updateRevision: "b" }, two),
  ],
  ["Current: 2 of 2 Pods ready", live("StatefulSet", rolled, two)],
  ["InProgress: 1 of 2 Pods labelled", live("ReplicaSet", { ...rolled, fullyLabeledReplicas: 1 }, two)],
  [
    "InProgress: Pods cannot be created or removed",
    live("ReplicaSet", { ...rolled, ...when("ReplicaFailure=True") }, two),
  ],
  ["Current: 2 of 2 Pods ready", live("ReplicaSet", rolled, two)],
  ["InProgress: Its controller has not seen it yet", live("DaemonSet", { desiredNumberScheduled: 0 })],
  ["InProgress: 1 of 2 Pods updated", live("DaemonSet", { ...daemons, updatedNumberScheduled: 1 })],
  ["Current: 2 of 2 Pods ready", live("DaemonSet", daemons)],
  ["Current: Ready", live("Pod", { phase: "Running", ...when("Ready=True") })],
  ["Current: Ran to completion", live("Pod", { phase: "Succeeded" })],
  ["Current: Ended in failure: Evicted", live("Pod", { phase: "Failed", reason: "Evicted" })],
  ["InProgress: Running, but not ready", live("Pod", { phase: "Running" })],
  ["InProgress: Pending; container web is waiting: ErrImagePull", live("Pod", waiting("Pending", "ErrImagePull"))],
  ["Failed: Containers in CrashLoopBackOff: web", live("Pod", waiting("Running", "CrashLoopBackOff"))],
  ["Failed: No node can take it: Unschedulable", live("Pod", unschedulable)],
  ["InProgress: Not started yet", live("Job")],
  ["Current: Started; Pods: 1 active, 0 succeeded, 0 failed", live("Job", { startTime: "now", active: 1 })],
  ["Current: Completed", live("Job", when("Complete=True"))],
  ["Current: Suspended", live("Job", when("Suspended=True"))],
  [
    "Failed: The Job failed: DeadlineExceeded",
    live("Job", { startTime: "now", ...when("Failed=True/DeadlineExceeded") }),
  ],
  ["InProgress: Not bound to a volume; its phase is Pending", live("PersistentVolumeClaim")],
  ["Current: Bound", live("PersistentVolumeClaim", { phase: "Bound" })],
  ["InProgress: No cluster IP yet", live("Service", {}, { type: "LoadBalancer" })],
  ["Current: Exists", live("Service", {}, { type: "LoadBalancer", clusterIP: "127.64.0.2" })],
  ["InProgress: Not established yet", live("CustomResourceDefinition", when("Established=False/Installing"))],
  ["Failed: Not established: NotAccepted", live("CustomResourceDefinition", when("Established=False/NotAccepted"))],
  [
    "Failed: Its names were rejected: KindConflict",
    live("CustomResourceDefinition", when("NamesAccepted=False/KindConflict")),
  ],
  ["Current: Established", live("CustomResourceDefinition", when("NamesAccepted=True", "Established=True"))],
])("%s (%#)", (expected, object) => {
  const { status, message } = computeStatus(object, { now: BORN + 15_000 });
  expect(`${status}: ${message}`).toBe(expected);
});

test("a new unschedulable Pod says when to look again", () => {
  const result = computeStatus(live("Pod", unschedulable), { now: BORN + 14_999 });
  expect(result).toMatchObject({ status: "InProgress", recheckAt: BORN + 15_000 });
});

test.each(["StatefulSet", "ReplicaSet"])("an unready %s fails through its own Pods", (kind) => {
  const matchExpressions = [
    { key: "b", operator: "NotIn", values: ["1", "2"] },
    { key: "c", operator: "Exists" },
    { key: "d", operator: "DoesNotExist" },
  ];
  const spec = { ...two, selector: { matchLabels: { a: "1" }, matchExpressions } };
  const crashing = (uid) =>
    live("Pod", waiting("Running", "CrashLoopBackOff"), {}, { ownerReferences: [{ uid, controller: true }] });
  const judge = (status, ...pods) => computeStatus(live(kind, status, spec), { pods, now: BORN });

  expect(judge({})).toMatchObject({ status: "InProgress", podSelector: "a=1,b notin (1,2),c,!d" });
  expect(judge({}, crashing("1"))).toMatchObject({
    status: "Failed",
    message: "Pod a failed: Containers in CrashLoopBackOff: web",
  });
  expect(judge({}, live("Pod", unschedulable))).toMatchObject({ status: "InProgress", recheckAt: BORN + 15_000 });
  expect(judge({}, crashing("another")).status).toBe("InProgress");
  // The change that its controller has yet to see may be the fix.
  expect(judge({ observedGeneration: 1 }, crashing("1")).status).toBe("InProgress");
  expect(judge(rolled, crashing("1"))).toEqual({ status: "Current", message: "2 of 2 Pods ready" });
});

test("a custom resource with a status of any shape gets an answer", async () => {
  const status = fc.oneof(
    fc.jsonValue(),
    fc.record({ conditions: fc.jsonValue(), observedGeneration: fc.jsonValue() }),
  );
  await fc.assert(
    fc.property(status, (value) => computeStatus(live("Widget", value)).message !== ""),
    { seed: 1 },
  );
});
