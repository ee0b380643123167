import { inspect } from "node:util";
import { expect, test } from "vitest";
import { KubeconfigError } from "../../src/client/index.ts";
import { proxyFromEnvironment } from "../../src/client/proxy.ts";
import { failureOf, kubeconfig, open, scratch } from "./support.ts";

const server = "https://127.0.0.1:1";

test("an explicit file beats KUBECONFIG, which beats the home directory", async () => {
  const files = await scratch();
  const write = (name, namespace) => files.write(name, kubeconfig({ server }, {}, { namespace }));
  await write(".kube/config", "home");
  const env = { HOME: files.path, KUBECONFIG: await write("listed", "listed") };
  const explicit = await write("explicit", "explicit");
  const clients = [{ env: { HOME: files.path } }, { env }, { env, kubeconfig: explicit }, { env, namespace: "flag" }];
  const namespaces = await Promise.all(clients.map(async (options) => (await open(options)).namespace));
  expect(namespaces).toEqual(["home", "listed", "explicit", "flag"]);
});

test("the first current-context wins, and the option beats it", async () => {
  const files = await scratch();
  const first = await files.write("a", "current-context: mine\ncontexts: [{name: mine, context: {cluster: c}}]");
  const env = { KUBECONFIG: `${first}:${await files.write("b", kubeconfig({ server }))}` };
  expect(await open({ env })).toMatchObject({ context: "mine", namespace: "default", server });
  expect((await open({ env, context: "x" })).context).toBe("x");
  await expect(open({ env, context: "z" })).rejects.toThrow(/No context "z" .* \(it has: x, mine\)/);
});

test("with nothing configured, no server is guessed", async () => {
  await expect(open({ env: { KUBECONFIG: "/dev/null" } })).rejects.toThrow("No cluster is configured in /dev/null");
  await expect(open({ kubeconfig: `${(await scratch()).path}/absent` })).rejects.toThrow("Cannot read the kubeconfig");
});

test.each([
  ["users:\n- user: {token: canary\n  name: [", ":3: invalid YAML"],
  ["users:\n- user:\n    password: *canary", ":3: invalid YAML"],
  ["users:\n- user:\n    password: !canary x", ":3: invalid YAML"],
  ["kind: Deployment", "is not a kubeconfig"],
  ["clusters: {a: b}", "clusters must be a list"],
  ["users: [{name: a}, {name: a}]", 'two users are named "a"'],
  ["contexts: [{name: a}]", "No current context"],
  [kubeconfig({}), 'cluster "c": no server is set'],
  [kubeconfig({ server }, {}, { user: "typo" }), 'No user "typo"'],
  [kubeconfig({ server, "certificate-authority": "absent" }), "cannot read certificate-authority"],
  [kubeconfig({ server, "proxy-url": "ftp://me:canary@127.0.0.1" }), "proxy-url is not an http"],
  [kubeconfig({ server }, { "client-key-data": "canary" }), "client-key-data is not PEM"],
  [kubeconfig({ server }, { token: "canary\ncanary" }), "not one line"],
  [kubeconfig({ server }, { as: "a\nb" }), "cannot impersonate"],
  [kubeconfig({ server }, { "auth-provider": { name: "gcp" } }), "use its exec plugin"],
])("%j is refused, naming the file and no secret", async (text, message) => {
  const file = await (await scratch()).write("config", text);
  const error = await failureOf(open({ kubeconfig: file }));
  expect(error).toBeInstanceOf(KubeconfigError);
  expect(error.message).toContain(message);
  expect(error.message).toContain(file);
  expect(inspect(error)).not.toContain("canary");
});

test.each([
  ["api.corp.test", "", true],
  ["api.corp.test", "*", false],
  ["api.corp.test", "other.test, CORP.test", false],
  ["corp.test", ".corp.test", true],
  ["api.corp.test", "*.corp.test", false],
  ["notcorp.test", "corp.test", true],
  ["corp.test:6443", "corp.test:6443", false],
  ["corp.test", "corp.test:6443", true],
  ["192.0.2.7", "192.0.2.0/24", false],
  ["192.0.2.7", "192.0.2.0/30,2.7,192.0.2.0/99", true],
  ["[2001:db8::1]", "2001:db8::/32", false],
  ["[2001:db8::1]", "[2001:db8::1]:443", false],
  ["localhost", "", false],
  ["127.0.0.1", "", false],
])("%s with NO_PROXY=%j is proxied: %s", (host, no_proxy, proxied) => {
  const proxy = proxyFromEnvironment(new URL(`https://${host}`), { https_proxy: "127.0.0.1:1", no_proxy });
  expect(proxy !== undefined).toBe(proxied);
});
