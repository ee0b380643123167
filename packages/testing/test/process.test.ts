import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, createServer } from "node:net";
import { build } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { freePort, retryOnTakenPort, runProcess, scratchDirectory, startProcess } from "../src/index.ts";

const serve = (port) => ["-e", `require("net").createServer((s) => s.end()).listen(${port}, "127.0.0.1")`];
const isListening = (port) =>
  once(connect(port, "127.0.0.1").resume(), "close").then(
    () => true,
    () => false,
  );

test("a program gets its input and arguments untouched", async () => {
  const result = await runProcess("sh", ["-c", 'cat; echo "$0" >&2', "$HOME 'a' *"], { input: "é" });
  expect(result).toEqual({ exitCode: 0, stdout: "é", stderr: "$HOME 'a' *\n" });
});

test("a failure throws with the program's own words, unless it is allowed", async () => {
  const args = ["-c", "echo broken >&2; exit 3"];
  await expect(runProcess("sh", args)).rejects.toThrow(/failed:\nbroken$/);
  expect((await runProcess("sh", args, { allowFailure: true })).exitCode).toBe(3);
  await expect(startProcess("sh", args).waitUntil(async () => false)).rejects.toThrow("ended before it was ready");
});

test("a server that finds its port taken is started again", async () => {
  const ports = [await freePort(), await freePort()];
  const squatter = createServer().listen(ports[0], "127.0.0.1");
  onTestFinished(() => void squatter.close());
  const server = await retryOnTakenPort(async () => {
    const port = ports.shift();
    const started = startProcess(process.execPath, serve(port));
    await started.waitUntil(async () => ports.length === 0 && isListening(port));
    return started;
  });
  await server.stop();
  expect(ports).toEqual([]);
});

test.each(["SIGKILL", "SIGINT"])("servers and scratch files go when their parent gets %s", async (signal) => {
  const files = await scratchDirectory();
  onTestFinished(files.remove);
  const port = await freePort();
  const contents = `
    import { startProcess } from "../src/process.ts";
    import { scratchDirectory } from "../src/scratch.ts";
    startProcess("sh", ["-c", '"$@" & wait', "sh", process.execPath, ...${JSON.stringify(serve(port))}]);
    process.stdout.write((await scratchDirectory()).path);`;
  const outfile = `${files.path}/parent.mjs`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, bundle: true, format: "esm", platform: "node" });

  const parent = spawn(process.execPath, [outfile]);
  onTestFinished(() => void parent.kill());
  const path = String(await once(parent.stdout, "data"));
  const alive = async () => [await isListening(port), existsSync(path)];
  await vi.waitFor(async () => expect(await alive()).toEqual([true, true]), 20_000);
  parent.kill(signal);
  await vi.waitFor(async () => expect(await alive()).toEqual([false, false]), 20_000);
});
