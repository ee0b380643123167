import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { startAwsEmulator } from "@taskwright/testing";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startEc2Proxy } from "../../aws/proxy.ts";
import { errorXml } from "../../aws/xml.ts";
import { LONG } from "../../effort.ts";
import { useCluster } from "../../kube/support.ts";
import { KUBE_PRINTERS, leaksIn, PRINTERS, watched } from "./canary.ts";
import { awkward } from "./configs/values.ts";

const cluster = useCluster();
const aws = await startAwsEmulator();
const proxy = await startEc2Proxy(aws.endpoint);
afterAll(() => Promise.all([proxy.stop(), aws.stop()]));

const APPLY = ["run", "--target=direct"];
const MODES = LONG ? ["", "client-side"] : [""];
/** The short suite gives each step one printer in turn, and the long one gives it all. */
const some = (printers, turn) => (LONG ? printers : [printers[turn % printers.length]]);

test("the search finds a canary in each spelling", () => {
  const bytes = (before) => Buffer.from(before + awkward("a"));
  const encoded = ["", "a", "ab"].flatMap((before) => ["base64", "hex"].map((name) => bytes(before).toString(name)));
  for (const spelling of [...encoded, btoa(encoded[2]), encodeURIComponent(awkward("a")).toUpperCase()])
    expect(leaksIn(`key: ${spelling}.`)).not.toEqual([]);
});

test.each(MODES)("secrets are created, rotated, exported and dropped unseen %s", async (CLIENT_SIDE) => {
  const { tasks, holders } = await watched("everywhere", { ...cluster.plane.env, ...proxy.env, CLIENT_SIDE });
  const planned = await tasks(0, ["run", ...PRINTERS[0]]);
  for (const place of ["output", "report"]) expect(planned[place]).toContain("(secret)");
  for (const printer of PRINTERS.slice(1)) expect((await tasks(0, ["run", ...printer])).output).toContain("secret");
  expect((await tasks(0, [...APPLY, ...PRINTERS[1]])).children).toContain("printenv A");

  const env = { ROUND: "2" };
  const rotate = ["--replace=Instance/web"];
  for (const printer of PRINTERS) await tasks(0, ["run", ...rotate, ...printer], { env });
  await tasks(1, ["run", "--lifecycle-overrides=*=ExistsAndValidates", ...PRINTERS[1]], { env });
  await tasks(0, [...APPLY, ...rotate, ...PRINTERS[0]], { env });
  expect((await tasks(0, ["outputs"], { env })).output).toContain("(secret)");
  await tasks(
    0,
    [
      "run",
      "--target=terraform",
      "--out=tf",
      "--lifecycle-overrides=Secret=Ignore",
      "--only=Vpc,Subnet,SecurityGroup,Instance",
    ],
    { env },
  );

  expect.soft(holders("tf")).toEqual([]);
  expect.soft(holders("state")).toEqual(["pki/private/ca.json 600", "secrets/db.json 600"]);
  expect
    .soft(holders("node"))
    .toEqual(
      [
        "bytes",
        "derived",
        "key",
        "kubeconfig",
        "node.key",
        "sysctl.d/99-taskwright-net.ipv4.tcp_fastopen_key.conf",
        "systemd/system/web.service",
        "taskwright-shop-nodeup.env",
        "text",
      ].map((name) => `etc/${name} 600`),
    );
  const inventory = await cluster.plane.kubectl(["get", "configmap", "shop-inventory", "-o", "json"]);
  const marks = await cluster.plane.kubectl(["get", "secret", "login", "-o", "jsonpath={.metadata}"]);
  expect(leaksIn(inventory.stdout + marks.stdout)).toEqual([]);

  const dropped = { env: { DROPPED: "1" } };
  for (const printer of some(PRINTERS, 1)) await tasks(0, ["run", "--prune", ...printer], dropped);
  await tasks(0, ["destroy", "--yes", ...PRINTERS[0]], dropped);
  expect(holders("node")).toEqual([]);
});

/** Refuses EC2's writes with their parameters in the message, and any download with its URL in the reason. */
async function echoingServer() {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const params = new URLSearchParams(body);
    if (request.method === "GET") return response.writeHead(403, request.url).end();
    if (params.get("Action").startsWith("Describe")) {
      const { authorization, "content-type": type } = request.headers;
      const reply = await fetch(proxy.endpoint, {
        method: "POST",
        body,
        headers: { authorization, "content-type": type },
      });
      return response.writeHead(reply.status).end(await reply.text());
    }
    const echo = `${[...params.values()]}`.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    response.writeHead(400).end(errorXml("InvalidParameterValue", echo));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test.each(MODES)("errors that repeat a secret are masked %s", async (CLIENT_SIDE) => {
  const SERVER = await echoingServer();
  const env = { ...cluster.plane.env, ...proxy.env, AWS_ENDPOINT_URL: `http://${SERVER}`, SERVER, CLIENT_SIDE };
  const { tasks, holders } = await watched("failing", env);
  for (const printer of [PRINTERS[0], PRINTERS[2]]) await tasks(1, [...APPLY, ...printer]);
  const { stdout } = await tasks(1, [...APPLY, ...PRINTERS[1]]);
  expect(JSON.parse(stdout.trim().split("\n").at(-1))).toMatchObject({ created: 0, blocked: 0, failed: 24 });
  expect(holders("node")).toEqual([]);
});

test("a secret that would be a program's argument is refused before anything runs", async () => {
  const { tasks, at } = await watched("arguments");
  const { output } = await tasks(1, APPLY);
  expect(output.match(/is secret, and every user can read a program's arguments/g)).toHaveLength(8);
  expect(existsSync(at("node"))).toBe(false);
});

test("a secret in any field of any built-in type is not quoted by the checks", async () => {
  const { tasks } = await watched("misplaced", proxy.env);
  for (const printer of some(PRINTERS, 1)) {
    const { output } = await tasks(1, ["run", ...printer]);
    // A comment has room for the first errors only.
    const types = printer.join().includes("markdown") ? ["DhcpOptions"] : ["Subnet", "Keypair", "BindMount"];
    for (const type of types) expect(output).toContain(`${type}/`);
  }
});

test("tasks kube shows no value of a Secret, be it new, changed, refused or unreadable", async () => {
  const { tasks } = await watched(undefined, cluster.plane.env);
  const secret = (name, rest) => `---\napiVersion: v1\nkind: Secret\nmetadata: {name: ${name}}\n${rest}\n`;
  const value = (label) => JSON.stringify(`${awkward(label)}\n`);
  const good = (label) => secret("good", `stringData: {a: ${value(label)}}\ndata: {b: ${btoa(`cnry${label}zq`)}}`);
  const refused = [
    secret("encoding", `data: {a: ${value("encoding")}}`),
    secret("list", `stringData: [${value("list")}]`),
    secret("misspelt", `stringdata: {a: ${value("misspelt")}}`),
    secret("json", `type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: ${value("json")}}`),
  ].join("");
  const unreadable = secret("yaml", `stringData:\n  a: "${awkward("yaml")}`);
  const kube = (code, input, ...args) => tasks(code, ["kube", ...args, "-n=default", "--inventory=plain"], { input });

  expect((await kube(1, good("old"), "diff")).output).toContain("(secret)");
  for (const [turn, printer] of KUBE_PRINTERS.entries()) {
    await kube(0, good(`new${turn}`), "apply", `--server-side=${turn !== 1}`, "--force-conflicts", ...printer);
    expect((await kube(1, good("next") + refused, "preview", "--server-side", ...printer)).output).toContain(
      "Secret/default/",
    );
    expect((await kube(1, unreadable, "apply", ...printer)).output).toMatch(/stdin:\d/);
  }
  await kube(1, refused, "apply", "--server-side=false");
  expect((await kube(1, secret("other", ""), "diff")).output).toContain("good");
  await kube(0, "", "status", "--output=json");
  await kube(0, "", "destroy", "--verbose");
});

test("a broken kubeconfig, a refused token and a failing credential plugin show no credential", async () => {
  const { tasks, write } = await watched(undefined);
  const { stdout } = await cluster.plane.kubectl(["config", "view", "--raw", "--flatten", "-o", "json"]);
  const config = JSON.parse(stdout);
  const as = (user) => JSON.stringify({ ...config, users: [{ name: config.users[0].name, user }] });
  const plugin = (script) => {
    const env = [{ name: "A", value: "cnrypluginzq" }];
    return as({
      exec: {
        apiVersion: "client.authentication.k8s.io/v1",
        interactiveMode: "Never",
        command: "sh",
        args: ["-c", script],
        env,
      },
    });
  };
  const kubeconfigs = [
    `users:\n- user:\n    token: "${awkward("yaml")}`,
    as({ token: "cnrytokenzq" }),
    as({ token: `${awkward("header")}\n${awkward("header")}` }),
    as({ token: ["cnrylistzq"] }),
    as({ "client-certificate-data": btoa("cnrycertzq"), "client-key-data": btoa("cnrykeyzq") }),
    plugin("printenv A"),
    plugin("printenv A; false"),
  ];
  for (const kubeconfig of kubeconfigs) {
    const flag = `--kubeconfig=${await write("kubeconfig", kubeconfig)}`;
    await tasks(1, ["kube", "status", "--inventory=plain", flag], { env: { TASKWRIGHT_DEBUG: "1" } });
  }
});
