import { EventEmitter, on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { KubernetesClient, Resource } from "../client/index.ts";
import { abortable } from "../client/signals.ts";
import { type ObjectId, objectKey } from "../id.ts";
import { PODS } from "../inventory/stored.ts";
import { LiveObjects, type Wanted } from "../live.ts";
import type { KubernetesObject } from "../object.ts";
import { servedAmong, servedAs } from "../versions.ts";
import { computeStatus, type Status } from "./rules/index.ts";
import { Tracker } from "./tracker.ts";

export interface Observation {
  readonly status: Status;
  readonly message: string;
  readonly live?: KubernetesObject | undefined;
  /** Why the status is Unknown, when the object could not be read. */
  readonly error?: Error;
}

export interface ObjectStatus extends ObjectId, Observation {}

const textOf = ({ status, message }: Observation): string => `${status} ${message}`;

async function withPods(client: KubernetesClient, live: KubernetesObject | undefined, labelSelector: string) {
  const pods = await client.list(PODS, { namespace: live?.metadata.namespace, labelSelector }).catch(() => undefined);
  return computeStatus(live, { pods: pods?.items });
}

/** Each object's status from one batched read. What cannot be read is left out. */
async function firstLook(
  client: KubernetesClient,
  objects: readonly ObjectId[],
): Promise<(ObjectStatus | undefined)[]> {
  const wanted = await servedAmong(client, objects);
  const reads = new LiveObjects(client);
  reads.prefetch(wanted);
  const look = async ({ resource, id }: Wanted): Promise<ObjectStatus> => {
    const live = await reads.read(resource, id);
    const alone = computeStatus(live);
    const { status, message } = alone.podSelector ? await withPods(client, live, alone.podSelector) : alone;
    return { ...id, status, message, live };
  };
  return Promise.all(wanted.map((each) => look(each).catch(() => undefined)));
}

/** Tells of an object's status on each change to it, to its Pods or with time, until the returned function is called. */
export function followStatus(
  tracker: Tracker,
  resource: Resource,
  id: ObjectId,
  tell: (observation: Observation) => void,
): () => void {
  let latest = 0;
  let timer: NodeJS.Timeout | undefined;

  async function evaluate(live: KubernetesObject | undefined, error?: Error): Promise<void> {
    const turn = ++latest;
    clearTimeout(timer);
    if (error) return tell({ status: "Unknown", message: error.message, error });
    let result = computeStatus(live);
    if (result.podSelector) result = await withPods(tracker.client, live, result.podSelector);
    if (turn !== latest) return;
    const delay = result.podSelector ? tracker.pollPeriod : result.recheckAt && result.recheckAt - Date.now();
    if (delay !== undefined) timer = setTimeout(() => void evaluate(live), Math.min(Math.max(delay, 10), 60_000));
    tell({ status: result.status, message: result.message, live });
  }

  const unfollow = tracker.follow(resource, id, (live, error) => void evaluate(live, error));
  return () => {
    latest++;
    clearTimeout(timer);
    unfollow();
  };
}

/**
 * Gives each object's status, and then each change of it. It goes on until the loop is left or the signal aborts,
 * which ends it without an error.
 */
export async function* watchStatus(
  client: KubernetesClient,
  objects: readonly ObjectId[],
  options: { readonly pollPeriod?: number; readonly signal?: AbortSignal } = {},
): AsyncGenerator<ObjectStatus, void> {
  const tracker = new Tracker(client, options.pollPeriod);
  const left = new AbortController();
  const signal = AbortSignal.any(options.signal ? [options.signal, left.signal] : [left.signal]);
  const emitter = new EventEmitter();
  const stops: (() => void)[] = [];
  const told = new Map<string, string>();

  function tell(id: ObjectId, observation: Observation): void {
    const text = textOf(observation);
    if (told.get(objectKey(id)) !== text) emitter.emit("status", { ...id, ...observation });
    told.set(objectKey(id), text);
  }

  /** A kind that is not served yet may be later. */
  async function start(waiting: readonly ObjectId[]): Promise<void> {
    while (waiting.length > 0) {
      const unserved: ObjectId[] = [];
      for (const id of waiting) {
        const resource = await servedAs(client, id).catch((error: Error) => error);
        signal.throwIfAborted();
        if (resource instanceof Error) tell(id, { status: "Unknown", message: resource.message, error: resource });
        else if (resource) stops.push(followStatus(tracker, resource, id, (observation) => tell(id, observation)));
        else tell(id, { status: "NotFound", message: "The cluster does not serve its kind" });
        if (!resource || resource instanceof Error) unserved.push(id);
      }
      waiting = unserved;
      if (waiting.length > 0) await sleep(tracker.pollPeriod, undefined, { signal });
      if (waiting.length > 0) await client.discovery.refresh({ signal }).catch(() => {});
    }
  }

  try {
    await client.discovery.catalog({ signal });
    const statuses = on(emitter, "status", { signal });
    // A caller that wants no more than this leaves before any watch is opened.
    const first = await abortable(firstLook(client, objects), signal);
    for (const status of first) {
      if (!status || signal.aborted) continue;
      told.set(objectKey(status), textOf(status));
      yield status;
    }
    start(objects).catch(() => {});
    for await (const [status] of statuses) yield status as ObjectStatus;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    left.abort();
    for (const stop of stops) stop();
  }
}
