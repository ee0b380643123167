import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { startControlPlane } from "../src/index.ts";

test("a control plane enforces RBAC, finishes deletions and leaves nothing behind", async () => {
  const plane = await startControlPlane();
  try {
    await plane.kubectl(["create", "-f", "-"], { input: "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}" });
    const asUser = ["--kubeconfig", await plane.kubeconfigFor({ user: "jo", groups: ["devs"], namespace: "a" })];
    await expect(plane.kubectl([...asUser, "get", "secrets"])).rejects.toThrow(/"jo" cannot list.*namespace "a"/);
    await plane.kubectl(["create", "rolebinding", "devs", "-n=a", "--clusterrole=edit", "--group=devs"]);
    await expect.poll(() => plane.kubectl([...asUser, "get", "secrets"]), { timeout: 20_000 }).toBeDefined();
    await plane.kubectl(["delete", "namespace", "a", "--timeout=60s"]);
  } finally {
    await plane[Symbol.asyncDispose]();
  }
  expect(existsSync(plane.kubeconfig)).toBe(false);
  await expect(fetch(plane.server)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
  await plane.stop();
});

test("a server that cannot start is reported in its own words", async () => {
  await expect(startControlPlane({ apiServerFlags: ["--no-such-flag"] })).rejects.toThrow(
    "unknown flag: --no-such-flag",
  );
});
