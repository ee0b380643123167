// Drives the real CLI through a plan, an apply, a drift and its repair, on a throwaway cluster and a scratch root.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { styleText } from "node:util";
import { MissingPrograms, scratchDirectory, startControlPlane } from "@taskwright/testing";

const CLI = join(import.meta.dirname, "../../packages/cli/bin/tasks.js");
const EXAMPLE = ["tasks.config.ts", "host-only.config.ts", "host.ts", "deploy", "files"];

const say = (text) =>
  console.log(`\n${process.stdout.isTTY && process.stdout.hasColors() ? styleText("bold", text) : text}`);

async function tour(dir, cluster) {
  // The embedded cluster's kubeconfig takes the place of the user's. Without a cluster, the config names none.
  const env = { ...process.env, KUBECONFIG: "/dev/null", ...cluster?.env };
  const config = cluster ? [] : ["-c", "host-only.config.ts"];

  async function tasks(flag, expected) {
    const args = ["run", ...config, flag];
    console.log(`$ tasks ${args.join(" ")}\n`);
    const [code] = await once(spawn(process.execPath, [CLI, ...args], { cwd: dir, env, stdio: "inherit" }), "exit");
    if (code !== expected) throw new Error(`tasks ${args.join(" ")} exited with ${code}, not ${expected}`);
  }

  say("1. A dry run shows what would change, and writes nothing. It exits with 2 when there are changes.");
  await tasks("--detailed-exitcode", 2);

  say("2. Apply it.");
  await tasks("--target=direct", 0);

  say("3. A second dry run reads the live systems, and finds nothing to do.");
  await tasks("--detailed-exitcode", 0);

  say(`4. Someone edits a file and opens up a private directory${cluster ? ", and scales the Deployment down" : ""}.`);
  const conf = join(dir, "node/etc/nginx/conf.d/shop.conf");
  await writeFile(conf, (await readFile(conf, "utf8")).replace("8m", "800m"));
  await chmod(join(dir, "node/etc/shop"), 0o777);
  await cluster?.kubectl(["--namespace=shop", "scale", "deployment/web", "--replicas=1"]);
  await tasks("--detailed-exitcode", 2);

  say("5. Another apply repairs the drift, and touches nothing else.");
  await tasks("--target=direct", 0);
  console.log();
  await tasks("--detailed-exitcode", 0);
}

const scratch = await scratchDirectory();
let cluster;
try {
  for (const name of EXAMPLE) await cp(join(import.meta.dirname, name), join(scratch.path, name), { recursive: true });
  say(`A tour of examples/quickstart. It works in ${scratch.path}, and leaves your own cluster and files alone.`);

  let missing;
  cluster = await startControlPlane({ onProgress: console.log }).catch((error) => {
    if (!(error instanceof MissingPrograms)) throw error;
    missing = error;
    console.log("There is no Kubernetes control plane to start here, so this is the host half alone.");
  });
  await tour(scratch.path, cluster);

  say("That is the whole loop. To write a config of your own, start from examples/quickstart/tasks.config.ts.");
  if (missing) console.log(`To see the Kubernetes half too, run npm start again after this:\n${missing.message}`);
} catch (error) {
  console.error(`\nThe tour stopped: ${error.message}`);
  process.exitCode = 1;
} finally {
  await cluster?.stop();
  await scratch.remove();
}
