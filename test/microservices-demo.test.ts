import { existsSync } from "node:fs";
import { join } from "node:path";
import { runProcess, scratchDirectory, startControlPlane } from "@taskwright/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const CLI = join(import.meta.dirname, "../packages/cli/bin/tasks.js");
const DEMO = join(import.meta.dirname, "../../shared/manifests/microservices-demo");
const OBJECTS = 35;

const CONFIG = `
import { defineConfig } from "@taskwright/core";
import { kubernetes, manifests } from "@taskwright/kubernetes";

export default defineConfig({
  name: "boutique",
  contexts: [kubernetes({ namespace: "boutique", forceConflicts: true }, [manifests(${JSON.stringify(DEMO)})])],
});
`;

describe.skipIf(!existsSync(DEMO))("the microservices demo", () => {
  let cluster;
  let scratch;

  beforeAll(async () => {
    [cluster, scratch] = await Promise.all([startControlPlane(), scratchDirectory()]);
    await scratch.write("tasks.config.ts", CONFIG);
    await cluster.kubectl(["create", "namespace", "boutique"]);
  });
  afterAll(() => Promise.all([cluster?.stop(), scratch?.remove()]));

  const kubectl = (...args) => cluster.kubectl(["--namespace=boutique", ...args], { allowFailure: true });
  const kubectlDiff = () => kubectl("diff", "--server-side", "--force-conflicts", "--filename", DEMO);

  async function versions() {
    const { stdout } = await kubectl("get", "--filename", DEMO, "--ignore-not-found", "--output=json");
    const items = stdout ? JSON.parse(stdout).items : [];
    return Object.fromEntries(
      items.map(({ kind, metadata }) => [`${kind}/${metadata.name}`, metadata.resourceVersion]),
    );
  }

  async function tasks(flag) {
    const options = { cwd: scratch.path, env: { ...process.env, ...cluster.env }, allowFailure: true };
    const { exitCode, stdout, stderr } = await runProcess(
      process.execPath,
      [CLI, "run", "--output=json", flag],
      options,
    );
    expect(exitCode, stdout + stderr).not.toBe(1);
    return { exitCode, ...JSON.parse(stdout.trim().split("\n").at(-1)) };
  }

  test("is previewed, applied, found converged, and repaired after drift", async () => {
    expect(await tasks("--detailed-exitcode")).toMatchObject({ exitCode: 2, created: OBJECTS });
    expect(await versions()).toEqual({});
    expect((await kubectl("get", "configmaps", "--output=name")).stdout).toBe("");

    expect(await tasks("--target=direct")).toMatchObject({ exitCode: 0, created: OBJECTS });
    const applied = await versions();
    expect(Object.keys(applied)).toHaveLength(OBJECTS);
    expect(await kubectlDiff()).toMatchObject({ exitCode: 0, stdout: "" });

    expect(await tasks("--detailed-exitcode")).toMatchObject({ exitCode: 0, unchanged: OBJECTS });

    await kubectl("set", "image", "deployment/frontend", "server=hotfix:1");
    await kubectl("delete", "service", "cartservice");
    const drifted = await versions();
    const repair = { created: 1, updated: 1, unchanged: OBJECTS - 2 };
    expect(await tasks("--detailed-exitcode")).toMatchObject({ exitCode: 2, ...repair });
    expect(await versions()).toEqual(drifted);
    expect((await kubectlDiff()).stdout).toContain("hotfix:1");

    expect(await tasks("--target=direct")).toMatchObject({ exitCode: 0, ...repair });
    expect(await kubectlDiff()).toMatchObject({ exitCode: 0, stdout: "" });
    const repaired = await versions();
    const written = Object.keys(repaired).filter((key) => repaired[key] !== applied[key]);
    expect(written.sort()).toEqual(["Deployment/frontend", "Service/cartservice"]);
    expect(await tasks("--detailed-exitcode")).toMatchObject({ exitCode: 0, unchanged: OBJECTS });
  });
});
