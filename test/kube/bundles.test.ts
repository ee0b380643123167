import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exits, told, useCluster } from "./support.ts";

const BUNDLES = join(import.meta.dirname, "../../../shared/manifests");

// Each leaves the cluster as empty as it found it, so they take turns on one.
describe.skipIf(!existsSync(BUNDLES))("a real bundle", () => {
  const cluster = useCluster();

  test.each([
    ["microservices-demo", 35],
    ["ingress-nginx", 19],
    ["kube-prometheus", 131],
  ])("%s applies in one run, diffs empty, reapplies with no write and is destroyed", async (name, size) => {
    const path = join(BUNDLES, name);
    const kubectl = async (...args) => (await cluster.plane.kubectl(args)).stdout;
    const tasks = (command, ...flags) => cluster.tasks([command, path, "--inventory", name, ...flags]);
    const writes = async (resources) => {
      const lines = (await kubectl("get", "--raw", "/metrics")).split("\n");
      return lines.filter(
        (line) =>
          /^apiserver_request_total\{.*dry_run="".*subresource="",verb="(APPLY|PATCH|PUT|POST|DELETE)"/.test(line) &&
          resources.test(line),
      );
    };

    const applied = exits(0, await tasks("apply", "--output", "json"));
    expect(told(applied, "apply").filter((line) => line.endsWith(" Successful"))).toHaveLength(size);
    const versions = () =>
      kubectl(
        "get",
        "-Rf",
        path,
        "--no-headers",
        "-o",
        "custom-columns=:.kind,:.metadata.name,:.metadata.resourceVersion",
      );
    const before = await versions();
    expect(before.trim().split("\n")).toHaveLength(size);

    expect(exits(0, await tasks("diff")).stdout).toBe("");

    // A write that changes nothing leaves the version alone, so the server's own counts are compared too. The lock
    // writes to a ConfigMap, and the server keeps leases and addresses of its own.
    const counted = /,resource="(?!configmaps|leases|ipaddresses|events)/;
    const writesBefore = await writes(counted);
    expect(writesBefore).not.toEqual([]);
    expect(exits(0, await tasks("apply")).stdout).toContain(`No changes: ${size} unchanged.`);
    expect(await writes(counted)).toEqual(writesBefore);
    expect(await versions()).toBe(before);

    const destroyed = exits(0, await tasks("destroy", "--output", "json"));
    expect(told(destroyed, "delete").filter((line) => line.endsWith(" Successful"))).toHaveLength(size);
    const left = await cluster.plane.kubectl(["get", "-Rf", path, "--ignore-not-found", "-o", "name"], {
      allowFailure: true,
    });
    expect(left.stdout).toBe("");
    // With their definitions gone, kubectl cannot even ask for the custom resources.
    expect(
      left.stderr
        .split("\n")
        .filter((line) => !/^$|no matches for kind|ensure CRDs|could not find the requested resource/.test(line)),
    ).toEqual([]);
    expect(await kubectl("get", "configmaps", name, "--ignore-not-found")).toBe("");
  });
});
