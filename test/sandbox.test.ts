import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished, test, vi } from "vitest";

const BIN = join(import.meta.dirname, "../packages/cli/bin/tasks.js");
const TASKS = `"${process.execPath}" "${BIN}"`;
const CONFIG = `import { cloudup, Vpc } from "@taskwright/aws";
import { defineConfig } from "@taskwright/core";
import { KubeObject, kubernetes } from "@taskwright/kubernetes";
const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
const map = KubeObject({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "net" }, data: { vpc: vpc.out.id } });
export default defineConfig({ name: "shop", contexts: [cloudup({}, [vpc]), kubernetes({ namespace: "default" }, [map])] });
`;

/** A user whose environment and files all point at "production", a server on loopback that notes each request. */
async function user() {
  const requests = [];
  const production = createServer((request, response) =>
    response.writeHead(400).end(String(requests.push(request.url))),
  );
  await once(production.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${production.address().port}`;
  const scratch = await scratchDirectory();
  onTestFinished(() => scratch.remove().finally(() => production.close()));

  const name = "production";
  const kubeconfig = await scratch.write(
    "production.yaml",
    JSON.stringify({
      "current-context": name,
      contexts: [{ name, context: { cluster: name } }],
      clusters: [{ name, cluster: { server: url } }],
    }),
  );
  const profile = `[profile production]\nregion=us-east-1\nendpoint_url=${url}\naws_access_key_id=real\naws_secret_access_key=real\n`;
  const tmp = join(scratch.path, "tmp");
  mkdirSync(tmp);
  await scratch.write("tasks.config.ts", CONFIG);
  const env = {
    ...process.env,
    TMPDIR: tmp,
    KUBECONFIG: kubeconfig,
    HELM_KUBEAPISERVER: url,
    KUBE_HOST: url,
    AWS_PROFILE: name,
    AWS_CONFIG_FILE: await scratch.write("aws-config", profile),
    AWS_ENDPOINT_URL_EC2: url,
    AWS_SESSION_TOKEN: "real",
    AWS_CONTAINER_CREDENTIALS_FULL_URI: url,
    BASH_ENV: await scratch.write(".bashrc", `export KUBECONFIG=${kubeconfig}\n`),
  };

  function sandbox(args, { input = "", ...more } = {}) {
    const child = spawn(process.execPath, [BIN, "sandbox", ...args], { cwd: scratch.path, env: { ...env, ...more } });
    onTestFinished(() => void child.kill("SIGKILL"));
    child.stdin.end(input);
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (output[name] += text));
    const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }));
    const says = (text) => vi.waitUntil(() => (output.stdout + output.stderr).includes(text), { timeout: 60_000 });
    return Object.assign(ended, { child, says });
  }
  return { sandbox, scratch, requests, url, kubeconfig, leftovers: () => readdirSync(tmp) };
}

/** The servers' command lines name their ports. */
function serversOf({ stderr }) {
  const ports = [...stderr.matchAll(/127\.0\.0\.1:(\d+)/g)].map(([, port]) => port);
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  const commands = existsSync("/proc") ? readdirSync("/proc").map(commandOf) : [];
  return commands.filter((command) => ports.some((port) => new RegExp(`port.${port}\\b`).test(command)));
}

test("a config is applied to the sandbox and not to the user's cluster or account, and nothing is left", async () => {
  const { sandbox, requests, url, leftovers } = await user();
  const script = `${TASKS} run --target=direct >&2 && kubectl get configmap net -o 'jsonpath={.data.vpc}' && echo && env; exit 7`;
  const ended = await sandbox(["--", "bash", "-c", script]);
  expect(ended.stdout, ended.stderr).toMatch(/^vpc-\w+\n/);
  expect(ended.stdout).not.toContain(url);
  expect(ended.stdout).not.toMatch(/^(AWS|KUBE)\w+=(real|.*production.*|)$/m);
  expect(ended.stderr).toContain("Host tasks are not sandboxed");
  expect(ended.code).toBe(7);
  expect([requests, leftovers(), serversOf(ended)]).toEqual([[], [], []]);
});

test("--only kubernetes leaves no way to AWS", async () => {
  const { sandbox, requests } = await user();
  const script = `kubectl get namespace default -o name; ${TASKS} run 2>&1`;
  const { stdout, stderr, code } = await sandbox(["--only", "kubernetes", "--", "sh", "-c", script]);
  expect(stdout).toContain("namespace/default");
  expect(stdout).toContain("this sandbox has no AWS emulator");
  expect(stderr).not.toContain("moto");
  expect([code, requests]).toEqual([1, []]);
});

test("--only aws leaves no way to a cluster, even by a start-up file or --kubeconfig", async () => {
  const { sandbox, requests } = await user();
  const input = `${TASKS} run --only cloudup && ${TASKS} run 2>&1
${TASKS} kube status --inventory shop --kubeconfig production.yaml 2>&1
exit 3\n`;
  const { stdout, stderr, code } = await sandbox(["--only", "aws"], { SHELL: "/bin/bash", input });
  expect(stdout).toContain("Vpc/main");
  expect(stdout).toContain("this sandbox has no cluster");
  expect(stdout).toContain("production.yaml would lead out of the sandbox");
  expect(stderr).not.toContain("kube-apiserver");
  expect([code, requests]).toEqual([3, []]);
});

test("a signal reaches the command, which can still use the sandbox, and then ends the sandbox too", async () => {
  const { sandbox, leftovers } = await user();
  const script = `process.once("SIGTERM", async () => {
    console.log("status", (await fetch(process.env.AWS_ENDPOINT_URL + "/moto-api/")).status);
    process.kill(process.pid, "SIGTERM");
  });
  console.log("waiting", setTimeout(() => {}, 60_000).hasRef());`;
  const running = sandbox(["--only", "aws", "--", process.execPath, "-e", script]);
  await running.says("waiting");
  running.child.kill("SIGTERM");
  const ended = await running;
  expect(ended).toMatchObject({ signal: "SIGTERM", stdout: expect.stringContaining("status 200") });
  expect([leftovers(), serversOf(ended)]).toEqual([[], []]);
});

test("a signal while it starts leaves nothing behind", async () => {
  const { sandbox, leftovers } = await user();
  const running = sandbox(["--", "true"]);
  await running.says("Starting etcd");
  await vi.waitUntil(() => leftovers().length > 1, { timeout: 10_000 });
  running.child.kill("SIGINT");
  expect((await running).signal).toBe("SIGINT");
  await vi.waitFor(() => expect(leftovers()).toEqual([]), { timeout: 10_000 });
});

test("a missing command, a wrong --only and missing servers are each explained", async () => {
  const { sandbox, scratch } = await user();
  const nothing = { PATH: scratch.path, XDG_CACHE_HOME: scratch.path, MAMBA_EXE: "", CONDA_EXE: "" };
  const [command, only, servers] = await Promise.all([
    sandbox(["--only", "aws", "--", "./missing"]),
    sandbox(["--only", "host"]),
    sandbox(["--only", "aws", "--", "true"], nothing),
  ]);
  expect(command).toMatchObject({ code: 127, stderr: expect.stringContaining("cannot run ./missing") });
  expect(only).toMatchObject({ code: 1, stderr: expect.stringContaining("kubernetes, aws") });
  expect(servers).toMatchObject({ code: 1, stderr: expect.stringContaining("Cannot find moto_server") });
});

test("the bundle can start an install, and says why it failed", async () => {
  const { sandbox, scratch } = await user();
  await scratch.write("micromamba", "#!/bin/sh\necho the disk is full >&2; exit 1\n", { mode: 0o755 });
  const ended = await sandbox(["--only", "aws", "--", "true"], { PATH: scratch.path, XDG_CACHE_HOME: scratch.path });
  expect(ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/Installing moto.*the disk is full/s) });
});
