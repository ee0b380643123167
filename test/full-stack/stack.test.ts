import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EC2 } from "@aws-sdk/client-ec2";
import { openConfigBase, openKeystore } from "@taskwright/stores";
import { runProcess, scratchDirectory, startAwsEmulator, startControlPlane } from "@taskwright/testing";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startEc2Proxy } from "../aws/proxy.ts";
import { CLI, filesIn, scratch, startUnit, tasks, work } from "./support.ts";

const EXAMPLE = join(import.meta.dirname, "../../examples/full-stack");
const UNIT = "taskwright-shop-nodeup.service";
const OURS = { Filters: [{ Name: "tag-key", Values: ["taskwright:owner"] }] };

let aws, proxy, plane, ec2, env, trusted;
beforeAll(async () => {
  // The API server trusts the clients of a CA in this config base.
  trusted = await scratchDirectory();
  const ca = await openKeystore(openConfigBase(trusted.path)).ensure("ca", { usage: "ca", subject: "ca" });
  const apiServerFlags = [`--client-ca-file=${await trusted.write("ca.crt", ca.certificate)}`];
  [aws, plane] = await Promise.all([startAwsEmulator(), startControlPlane({ apiServerFlags })]);
  proxy = await startEc2Proxy(aws.endpoint);
  const credentials = { accessKeyId: "testing", secretAccessKey: "testing" };
  ec2 = new EC2({ endpoint: aws.endpoint, region: "us-east-1", credentials });
  env = { ...aws.env, ...plane.env, AWS_ENDPOINT_URL_EC2: proxy.endpoint };
});
beforeEach(() => aws.reset());
afterAll(() => Promise.all([proxy?.stop(), aws?.stop(), plane?.stop(), trusted?.remove()]));

const configMaps = async () => JSON.parse((await plane.kubectl(["get", "configmaps", "-o=json"])).stdout).items;

test("the example plans, converges, configures a node by itself and is destroyed", async () => {
  const { path: dir, write } = await scratch();
  await write("tasks.config.ts", readFileSync(join(EXAMPLE, "tasks.config.ts")));
  const root = join(dir, "node");
  const cli = (...args) => tasks(dir, env, ...args);

  const plan = await cli("run");
  expect(new Set(plan.map(({ context }) => context))).toEqual(new Set(["cloudup", "install", "nodeup", "kubernetes"]));
  expect(work(plan)).toHaveLength(plan.length);
  const waiting = plan.filter(({ changes }) => JSON.stringify(changes).includes("(known after apply)"));
  expect(waiting.map(({ key }) => key)).toEqual(
    expect.arrayContaining([
      "Subnet/a",
      "File//etc/motd",
      "KubeConfig//etc/shop/kubeconfig",
      expect.stringMatching(/network$/),
    ]),
  );
  expect([readdirSync(dir), proxy.writes(), await configMaps()]).toEqual([["tasks.config.ts"], {}, []]);

  // With no cloud yet, the host alone cannot be finished, and nothing is made for it.
  const early = await runProcess(process.execPath, [CLI, "run", "--target=local"], {
    cwd: dir,
    env,
    allowFailure: true,
  });
  expect(early).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("does not exist") });
  expect([existsSync(join(dir, "state")), proxy.writes(), await configMaps()]).toEqual([false, {}, []]);
  rmSync(root, { recursive: true });

  expect(work(await cli("run", "--target=direct"))).toEqual(work(plan));
  expect(work(await cli("run", "--prune"))).toEqual([]);
  const subnets = (await ec2.describeSubnets(OURS)).Subnets.sort((a, b) => a.CidrBlock.localeCompare(b.CidrBlock));
  const ids = subnets.map(({ SubnetId }) => SubnetId);
  expect(ids).toHaveLength(2);
  expect((await configMaps()).find(({ metadata }) => metadata.name === "network").data).toEqual({
    subnets: ids.join(),
  });
  const settings = () => JSON.parse(readFileSync(join(root, "etc/shop/node.json"), "utf8"));
  expect(settings()).toEqual({ workers: 4, subnets: ids });

  // Drift in all three systems, of which --target=local repairs only the host's.
  await plane.kubectl(["patch", "configmap/network", '--patch={"data":{"subnets":"drifted"}}']);
  await ec2.deleteLaunchTemplate({ LaunchTemplateName: "shop/cloudup/web" });
  writeFileSync(join(root, "etc/motd"), "drifted");
  const before = [await configMaps(), filesIn(join(dir, "state"))];
  proxy.reset();
  expect(work(await cli("run", "--target=local"))).toEqual(["updated nodeup:File//etc/motd"]);
  expect([await configMaps(), filesIn(join(dir, "state")), proxy.writes()]).toEqual([...before, {}]);

  rmSync(root, { recursive: true });
  await cli("run", "--target=local", "--only=install");
  expect(existsSync(join(root, "etc/shop"))).toBe(false);
  await startUnit(root, UNIT);
  expect(settings()).toEqual({ workers: 4, subnets: ids });

  await cli("destroy", "--yes");
  expect([(await ec2.describeVpcs(OURS)).Vpcs, await configMaps(), readdirSync(root)]).toEqual([[], [], []]);
  expect(Object.keys(filesIn(join(dir, "state"))).filter((name) => !name.startsWith("locks/"))).toEqual([
    "pki/issued/ca.json",
    "pki/private/ca.json",
  ]);
});

test("from its user data on, a node configures itself from S3 and never calls EC2", async () => {
  const { path, write } = await scratch();
  const name = `it's "100%" $HOME \\ %n`;
  const [dir, root] = [join(path, name), join(path, name, "node")];
  const configWith = (more) => `
    import { cloudup, LaunchTemplate, NodeConfig, nodeUserData, Subnet, Vpc } from "@taskwright/aws";
    import { defineConfig, defineTask, secret } from "@taskwright/core";
    import { File, install, nodeup } from "@taskwright/host";
    import { Secret } from "@taskwright/stores";

    const [root, configBase, config] = ["./node", "s3://shop-state/prod", import.meta.filename];
    const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
    const subnet = Subnet("a", { vpcId: vpc.out.id, cidr: "10.0.1.0/24", zone: "us-east-1a" });
    const password = Secret("db");
    const userData = nodeUserData({ group: "web", config, command: ${JSON.stringify([process.execPath, CLI])} });
    const environment = { ...${JSON.stringify({ ...env, KUBECONFIG: undefined })}, ODD: ${JSON.stringify(`${name}\n\`id\``)} };
    const Told = defineTask({
      type: "Told",
      spec: {},
      find: async (ctx) => ({ text: ctx.services.bootConfig.group + (await ctx.services.nodeConfig.read(ctx)).workers }),
      render() {},
      outputs: { text: ({ text }) => text },
    });
    const told = Told("node");

    export default defineConfig({ name: "shop", contexts: [
      cloudup({ configBase }, [
        vpc, subnet, password, LaunchTemplate("web", { userData }),
        NodeConfig("web", { values: { workers: 4 } }), NodeConfig("db", { values: { workers: 1 } }),
      ]),
      install({ root, config, environment }, [File("/etc/installed", { contents: "" })]),
      nodeup({ root, configBase }, [
        told,
        File("/told", { contents: told.out.text }),
        File("/subnet", { contents: subnet.out.id }),
        File("/password", { contents: password.out.value }),
        File("/odd", { contents: process.env.ODD ?? "" }),
        ${more}
      ]),
    ] });`;
  mkdirSync(dir);
  await write(`${name}/tasks.config.ts`, configWith('File("/dropped", { contents: "" })'));
  await fetch(`${aws.endpoint}/shop-state`, { method: "PUT" });
  const built = await tasks(dir, env, "run", "--target=aws");

  const { LaunchTemplateVersions: versions } = await ec2.describeLaunchTemplateVersions({
    LaunchTemplateName: "shop/cloudup/web",
  });
  const userData = await write("user-data", Buffer.from(versions[0].LaunchTemplateData.UserData, "base64"), {
    mode: 0o700,
  });
  proxy.reset();
  await runProcess(userData, [], { cwd: "/", env });
  const installed = filesIn(join(root, "etc"));
  expect(statSync(join(root, "etc/taskwright-shop-nodeup.env")).mode & 0o777).toBe(0o600);

  await startUnit(root, UNIT);
  const files = filesIn(root);
  expect(files).toMatchObject({
    told: "web4",
    subnet: built.find(({ key }) => key === "Subnet/a").outputs.id,
    password: expect.stringMatching(/^\w{32}$/),
    odd: `${name}\n\`id\``,
    dropped: "",
  });

  // The next boot prunes what nodeup dropped, and leaves alone what install dropped or has yet to change.
  await write(
    `${name}/tasks.config.ts`,
    configWith("").replace("/etc/installed", "/etc/moved").replace("ODD:", "NEW:"),
  );
  await startUnit(root, UNIT);
  expect(existsSync(join(root, "dropped"))).toBe(false);
  expect(filesIn(join(root, "etc"))).toEqual(installed);
  expect(proxy.calls).toEqual([]);
});

test("kubectl reaches the API server with a generated kubeconfig and certificate", async () => {
  const { path: dir, write } = await scratch();
  await write(
    "tasks.config.ts",
    `import { IssueCert, KubeConfig, nodeup } from "@taskwright/host";
    const node = IssueCert("/pki/node", { usage: "client", signer: "ca", subject: "web-1", organizations: ["system:masters"] });
    const { certificate, privateKey } = node.out;
    const cluster = ${JSON.stringify({ server: plane.server, ca: plane.authority.cert, namespace: "kube-public" })};
    export default { name: "shop", contexts: [nodeup({ root: "./node", configBase: ${JSON.stringify(trusted.path)} }, [
      node, KubeConfig("/kubeconfig", { ...cluster, certificate, privateKey }),
    ])] };`,
  );
  await tasks(dir, {}, "run", "--target=local");
  const kubectl = async (...args) =>
    JSON.parse(
      (await plane.kubectl([...args, "-o=json"], { env: { KUBECONFIG: join(dir, "node/kubeconfig") } })).stdout,
    );
  expect((await kubectl("auth", "whoami")).status.userInfo).toMatchObject({
    username: "web-1",
    groups: ["system:masters", "system:authenticated"],
  });
  expect((await kubectl("create", "configmap", "hello")).metadata.namespace).toBe("kube-public");
});

test("the demo runs to its end, and never calls the account that the environment names", async () => {
  proxy.reset();
  const { stdout } = await runProcess(process.execPath, [join(EXAMPLE, "demo.js")], {
    env: { ...process.env, ...env },
  });
  expect(stdout.match(/^\d\. /gm)).toHaveLength(6);
  expect(proxy.calls).toEqual([]);
});
