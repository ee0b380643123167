import { createPrivateKey, X509Certificate } from "node:crypto";
import { chmodSync, rmSync } from "node:fs";
import { inspect } from "node:util";
import { defineContext, defineTarget, run, secret, UNKNOWN } from "@taskwright/core";
import { Keypair, storeServices } from "@taskwright/stores";
import { afterEach, expect, test, vi } from "vitest";
import { Directory, File, IssueCert, KubeConfig, nodeup } from "../src/index.ts";
import { problems, scratchHost } from "./helpers.ts";

const stores = defineContext({ kind: "stores", targets: [defineTarget({ name: "local" })], services: storeServices });
const [ca, other] = [Keypair("ca", { usage: "ca" }), Keypair("other", { usage: "ca" })];
const cert = (spec = {}) => IssueCert("/pki/node", { usage: "client", signer: ca.out.name, subject: "node", ...spec });
const kubeconfigOf = ({ out: { ca, certificate, privateKey } }) =>
  KubeConfig("/kubeconfig", { server: "https://api.test", ca, certificate, privateKey });

function issuer() {
  const host = scratchHost();
  const config = (tasks) => ({
    name: "shop",
    dir: host.dir,
    contexts: [nodeup({ root: host.root, configBase: "state" }, tasks), stores({ configBase: "state" }, [ca, other])],
  });
  return { ...host, config, apply: (tasks, options?) => host.apply(config(tasks), options) };
}

afterEach(() => vi.useRealTimers());

test("a certificate and its kubeconfig converge, stay private, survive --prune and go with destroy", async () => {
  const host = issuer();
  const node = cert({ organizations: ["nodes"] });
  const tasks = [
    Directory("/pki", { mode: 0o750 }),
    node,
    kubeconfigOf(node),
    File("/ca.crt", { contents: node.out.ca }),
  ];
  const first = await host.apply(tasks);
  expect(problems(first)).toBe("");
  expect(["/pki", "/pki/node.key", "/pki/node.crt", "/kubeconfig", "/ca.crt"].map(host.mode)).toEqual([
    0o750, 0o600, 0o644, 0o600, 0o644,
  ]);
  const issued = new X509Certificate(host.read("/pki/node.crt"));
  expect(issued.subject).toBe("O=nodes\nCN=node");
  expect(issued.verify(new X509Certificate(host.read("/ca.crt")).publicKey)).toBe(true);
  expect(issued.checkPrivateKey(createPrivateKey(host.read("/pki/node.key")))).toBe(true);
  const report = inspect(first.outcomes, { depth: null });
  expect(report).not.toContain(host.read("/pki/node.key").split("\n")[1]);
  expect(report).not.toContain(JSON.parse(host.read("/kubeconfig")).users[0].user["client-key-data"].slice(40, 100));

  expect(await host.apply(tasks, { deletionMode: "all" })).toMatchObject({ ok: true, changed: false });
  await host.destroy(host.config(tasks));
  expect(host.list()).toEqual([]);
});

test.each([
  ["the request changes", { subject: "renamed" }, () => {}],
  ["the CA changes", { signer: other.out.name }, () => {}],
  ["it nears its end", {}, () => vi.setSystemTime(Date.now() + 250 * 86_400_000)],
  ["it is damaged", {}, (host) => host.write("/pki/node.crt", "damaged")],
  ["it is missing", {}, (host) => rmSync(host.at("/pki/node.crt"))],
])("it is reissued with the same key, and its users follow, when %s", async (_, change, happen) => {
  const host = issuer();
  const tasksFor = (node) => [node, kubeconfigOf(node)];
  await host.apply(tasksFor(cert()));
  const [key, before] = ["/pki/node.key", "/pki/node.crt"].map(host.read);
  happen(host);
  expect((await host.apply(tasksFor(cert(change)))).summary).toMatchObject({ updated: 2, failed: 0 });
  expect(host.read("/pki/node.key")).toBe(key);
  expect(host.read("/pki/node.crt")).not.toBe(before);
  expect((await host.apply(tasksFor(cert(change)))).changed).toBe(false);
});

test("it is not reissued at half its life or for a wrong mode, and then needs no CA key", async () => {
  const host = issuer();
  const node = cert({ signer: "ca" });
  await host.apply([node, kubeconfigOf(node)]);
  const before = host.read("/pki/node.crt");
  vi.setSystemTime(Date.now() + 180 * 86_400_000);
  for (const path of ["/pki/node.key", "/kubeconfig"]) chmodSync(host.at(path), 0o644);
  rmSync(`${host.dir}/state/pki/private`, { recursive: true });
  expect((await host.apply([node, kubeconfigOf(node)], { only: ["nodeup"] })).summary.updated).toBe(2);
  expect(host.read("/pki/node.crt")).toBe(before);
  expect(["/pki/node.key", "/kubeconfig"].map(host.mode)).toEqual([0o600, 0o600]);
});

test("a request that is known only after apply makes the certificate unknown too", async () => {
  const host = issuer();
  await host.apply([cert()]);
  const node = cert({ subject: UNKNOWN });
  const plan = await run(host.config([node]));
  expect(Object.keys(plan.outputs(node))).toEqual(["privateKey", "ca", "certificatePath", "keyPath"]);
});

test("a key that cannot be read is never overwritten", async () => {
  const host = issuer();
  host.write("/pki/node.key", "canary", 0o600);
  const result = await host.apply([cert()]);
  expect(problems(result)).toContain("/pki/node.key is not an unencrypted PEM private key");
  expect(host.read("/pki/node.key")).toBe("canary");
});

test.each([
  [() => cert({ signer: "absent" }), 'its signer "absent" is not in the keystore'],
  [() => cert({ signer: "ca", usage: "server" }), "needs dnsNames or ipAddresses"],
  [() => KubeConfig("/k", { server: "http://api.test", token: "token" }), "must be an https URL"],
  [() => KubeConfig("/k", { server: "https://api.test" }), "give certificate and privateKey, or token"],
  [() => KubeConfig("/k", { server: "https://api.test", ca: "/ca.crt", token: secret("abcd") }), "not a path"],
])("bad input %# is refused, in a dry run too", async (task, message) => {
  expect(problems(await issuer().apply([task()]))).toContain(message);
});
