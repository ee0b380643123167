// Drives the real CLI through the life of one config, on an emulated EC2, a throwaway cluster and a scratch root.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { styleText } from "node:util";
import { scratchDirectory, startAwsEmulator, startControlPlane } from "@taskwright/testing";

const CLI = join(import.meta.dirname, "../../packages/cli/bin/tasks.js");

const say = (text) =>
  console.log(`\n${process.stdout.isTTY && process.stdout.hasColors() ? styleText("bold", text) : text}`);

async function demo(dir, services) {
  async function tasks(line, env = services) {
    console.log(`$ tasks ${line}\n`);
    const child = spawn(process.execPath, [CLI, ...line.split(" ")], { cwd: dir, env, stdio: "inherit" });
    const [code] = await once(child, "exit");
    if (code !== 0) throw new Error(`tasks ${line} exited with ${code}`);
  }

  say("1. Nothing exists yet. One dry run plans the cloud, the node's unit, its files and the cluster.");
  await tasks("run");

  say("2. One run applies it all, each task as soon as what it needs is there.");
  await tasks("run --target=direct");

  say("3. The next dry run finds nothing to do.");
  await tasks("run --detailed-exitcode");

  say("4. A blank node boots, with no cloud or cluster credentials. Its user data runs install.");
  await rm(join(dir, "node"), { recursive: true });
  const node = { TASKWRIGHT_NODE_GROUP: "web", AWS_EC2_METADATA_DISABLED: "true", KUBECONFIG: "/dev/null" };
  await tasks("run --target=local --only=install", node);

  say("5. Its unit runs nodeup, which takes the ids and the CA from the config base.");
  await tasks("run --target=local --only=nodeup --prune", node);

  say("6. Destroy removes what the config owns, and leaves the stores.");
  await tasks("destroy --yes");
  const left = await readdir(join(dir, "state/pki"), { recursive: true });
  console.log(`\nStill in state/pki: ${left.filter((name) => name.endsWith(".json")).join(", ")}`);
}

const scratch = await scratchDirectory();
say(
  `A demo of examples/full-stack. It works in ${scratch.path}, and leaves your own account, cluster and files alone.`,
);
const starting = [startAwsEmulator, startControlPlane].map((start) => start({ onProgress: console.log }));
try {
  const [aws, cluster] = await Promise.all(starting);
  await copyFile(join(import.meta.dirname, "tasks.config.ts"), join(scratch.path, "tasks.config.ts"));
  await demo(scratch.path, { ...process.env, TASKWRIGHT_NODE_GROUP: "", ...aws.env, ...cluster.env });
} catch (error) {
  console.error(`\nThe demo stopped: ${error.message}`);
  process.exitCode = 1;
} finally {
  await Promise.allSettled(starting.map(async (service) => (await service).stop()));
  await scratch.remove();
}
