import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EC2 } from "@aws-sdk/client-ec2";
import { destroy, run } from "@taskwright/core";
import { connect } from "@taskwright/kubernetes";
import {
  awsEnvironment,
  scratchDirectory,
  startAwsEmulator,
  startControlPlane,
  startProcess,
} from "@taskwright/testing";
import { afterAll, beforeAll } from "vitest";
import { base64, kubeconfig } from "../../../packages/kubernetes/test/client/support.ts";
import { publicKey } from "../../aws/keys.ts";
import { startEc2Proxy } from "../../aws/proxy.ts";
import { configOf } from "./config.ts";
import { startGate } from "./gate.ts";

const CLI = join(import.meta.dirname, "../../../packages/cli");

/** moto keeps regions apart, so each site has one to itself. */
const REGIONS = [
  ...["us-east-1", "us-east-2", "us-west-1", "us-west-2", "ca-central-1", "sa-east-1", "ap-south-1", "eu-central-1"],
  ...["eu-west-1", "eu-west-2", "eu-west-3", "eu-north-1", "ap-northeast-1", "ap-northeast-2", "ap-southeast-1"],
];

/** The real services, for one test file. */
export function useWorld() {
  const world = { sites: [], count: 0, publicKey: publicKey("ed25519"), site: (options) => openSite(world, options) };
  beforeAll(async () => {
    const [plane, aws, scratch] = await Promise.all([startControlPlane(), startAwsEmulator(), scratchDirectory()]);
    Object.assign(world, { plane, aws, scratch, client: await connect({ kubeconfig: plane.kubeconfig }) });
    // A rebuild during a long run would take files from under the CLI.
    for (const part of ["bin", "dist", "package.json"])
      cpSync(join(CLI, part), join(scratch.path, "cli", part), { recursive: true });
    symlinkSync(join(CLI, "node_modules"), join(scratch.path, "cli/node_modules"));
  });
  /** Ends all sites, and frees their regions. */
  world.clear = async () => {
    await Promise.all(world.sites.splice(0).map((site) => site.stop()));
    await world.aws.reset();
  };
  afterAll(async () => {
    world.client?.close();
    await Promise.all([world.plane?.stop(), world.aws?.stop()]);
    await world.scratch?.remove();
  });
  return world;
}

/** A region, a namespace, a root and a config base. Runs reach the services through `gate`, and checks go around it. */
async function openSite(world, { onS3 = false } = {}) {
  const { plane, aws, client } = world;
  const namespace = `site-${String(++world.count).padStart(3, "0")}`;
  const dir = join(world.scratch.path, namespace);
  const site = { world, onS3, systemd: join(dir, "systemd"), log: join(dir, "writes") };
  const region = REGIONS[world.sites.push(site) - 1];
  const root = join(dir, "root");
  for (const path of ["systemd", "root/var/lib", "root/etc"]) mkdirSync(join(dir, path), { recursive: true });
  writeFileSync(join(root, "etc/hosts"), "127.0.0.1 localhost\n");
  cpSync(join(import.meta.dirname, "config.ts"), join(dir, "config.ts"));

  const proxy = await startEc2Proxy(aws.endpoint);
  const gate = await startGate({ plane, ec2: proxy.endpoint, s3: aws.endpoint });
  const credentials = { accessKeyId: "testing", secretAccessKey: "testing" };
  const ec2 = new EC2({ endpoint: aws.endpoint, region, credentials });
  const s3 = (path, method = "GET") => {
    const authorization = "AWS4-HMAC-SHA256 Credential=testing/20200101/us-east-1/s3/aws4_request";
    return fetch(`${aws.endpoint}/${namespace}${path}`, { method, headers: { authorization } }).then((r) => r.text());
  };
  if (onS3) await s3("", "PUT");
  const home = { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } };
  await client.create(await client.discovery.resolve(home), home);

  function kubeconfigFor(name, user = { token: name }) {
    const cluster = { server: gate.cluster, "certificate-authority-data": base64(plane.authority.cert) };
    writeFileSync(join(dir, `${name}.kubeconfig`), kubeconfig(cluster, user));
    return join(dir, `${name}.kubeconfig`);
  }
  const place = {
    name: "shop",
    dir,
    region,
    namespace,
    root,
    configBase: onS3 ? `s3://${namespace}/base` : join(dir, "base"),
    kubeconfig: kubeconfigFor("library"),
    doubles: join(import.meta.dirname, "doubles"),
    publicKey: world.publicKey,
  };
  const env = { PATH: process.env.PATH, ...awsEnvironment(gate.aws), DOUBLES: site.systemd, SITE_ROOT: root };

  return Object.assign(site, {
    place,
    env,
    gate,
    proxy,
    ec2,
    s3,
    kubeconfigFor,
    /** Runs `apply`, `prune` or `destroy` in this process. */
    run(operation, shape, options = {}, elsewhere = {}) {
      const deletionMode = operation === "apply" ? "immediate" : "all";
      const all = { target: "direct", env, deletionMode, maxTaskDuration: 100_000, ...options };
      return (operation === "destroy" ? destroy : run)(configOf(shape, { ...place, ...elsewhere }), all);
    },
    /** Starts the same in the built CLI. Its credentials are `name`, so the gate can tell its calls from others. */
    start(operation, shape, { name = "cli", flags = [], under = root, killAt } = {}) {
      const file = join(dir, `${name}.config.ts`);
      const input = JSON.stringify([shape, { ...place, kubeconfig: kubeconfigFor(name) }]);
      writeFileSync(file, `import { configOf } from "./config.ts";\nexport default configOf(...${input});\n`);
      const verb = { apply: ["run"], prune: ["run", "--prune"], destroy: ["destroy", "--yes"] }[operation];
      const node = ["--require", join(import.meta.dirname, "watch-writes.cjs"), join(dir, "../cli/bin/tasks.js")];
      const args = [...node, ...verb, "-c", file, "--target=direct", "--max-task-duration=100s", ...flags];
      const WATCH_WRITES = JSON.stringify({ under, killAt, log: site.log, run: name });
      return startProcess(process.execPath, args, { cwd: dir, env: { ...env, AWS_ACCESS_KEY_ID: name, WATCH_WRITES } });
    },
    async stop() {
      gate.stop();
      ec2.destroy();
      await proxy.stop();
    },
  });
}
