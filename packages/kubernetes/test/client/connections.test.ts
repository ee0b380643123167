import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { inspect } from "node:util";
import { certificateAuthority, freePort, startControlPlane } from "@taskwright/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isTransient } from "../../src/client/index.ts";
import {
  base64,
  clientFor,
  configMap,
  configMaps,
  failureOf,
  httpProxyTo,
  kubeconfig,
  open,
  relayTo,
  scratch,
  socksProxyTo,
} from "./support.ts";

let plane;
let port;
let cluster;
let admin;
beforeAll(async () => {
  plane = await startControlPlane();
  port = Number(new URL(plane.server).port);
  cluster = { server: plane.server, "certificate-authority-data": base64(plane.authority.cert) };
  admin = { token: plane.token };
});
afterAll(() => plane?.stop());

async function whoAmI(client) {
  const review = { apiVersion: "authentication.k8s.io/v1", kind: "SelfSubjectReview", metadata: {} };
  return (await client.create(await client.discovery.resolve(review), review)).status.userInfo;
}
const userOf = async (client) => (await whoAmI(await client)).username;

describe("credentials", () => {
  test("a KUBECONFIG list merges as kubectl merges it, with paths relative to each file", async () => {
    const files = await scratch();
    const { cert, key } = await plane.authority.issue({ name: "first" });
    await Promise.all([
      files.write("a/crt", cert),
      files.write("a/key", key),
      files.write("b/ca", plane.authority.cert),
    ]);
    const first =
      "\uFEFFusers:\r\n- name: u\r\n  user: {client-certificate: crt, client-key: ./key}\r\nclusters: null\r\n";
    const second = kubeconfig({ server: plane.server, "certificate-authority": "ca" }, admin, { namespace: "shop" });
    const list = [
      join(files.path, "absent"),
      await files.write("a/config", first),
      "",
      await files.write("b/config", second),
    ];
    const env = { KUBECONFIG: list.join(":") };
    const client = await open({ env });
    const theirs = await plane.kubectl(["auth", "whoami", "-o=jsonpath={.status.userInfo.username}"], { env });
    expect([await userOf(client), theirs.stdout, client.namespace]).toEqual(["first", "first", "shop"]);
  });

  test("a token file is read again when its token is refused", async () => {
    const files = await scratch();
    const client = await clientFor(cluster, { tokenFile: await files.write("token", "stale\n") });
    const error = await failureOf(whoAmI(client));
    expect(error.message).toMatch(/^The cluster at https:\S+ refused the credentials[^\n]*$/);
    expect(isTransient(error)).toBe(false);
    await files.write("token", `${plane.token}\n`);
    expect(await userOf(client)).toBe("admin");
  });

  test("a Pod uses its service account", async () => {
    const files = await scratch();
    await files.write("token", (await plane.kubectl(["create", "token", "default"])).stdout);
    await files.write("ca.crt", plane.authority.cert);
    await files.write("namespace", "home");
    const env = { KUBERNETES_SERVICE_HOST: "127.0.0.1", KUBERNETES_SERVICE_PORT: `${port}` };
    const client = await open({ env, serviceAccountDirectory: files.path });
    expect([await userOf(client), client.namespace]).toEqual(["system:serviceaccount:default:default", "home"]);
    const empty = await files.write("empty", "");
    await expect(open({ env, serviceAccountDirectory: files.path, kubeconfig: empty })).rejects.toThrow("No cluster");
  });

  test("impersonation", async () => {
    const user = {
      ...admin,
      as: "zoë",
      "as-uid": "7",
      "as-groups": ["a", "b"],
      "as-user-extra": { "x.io/y": ["1", "2"] },
    };
    expect(await whoAmI(await clientFor(cluster, user))).toEqual({
      username: "zoë",
      uid: "7",
      groups: ["a", "b", "system:authenticated"],
      extra: { "x.io/y": ["1", "2"] },
    });
  });
});

describe("credential plugins", () => {
  const apiVersion = "client.authentication.k8s.io/v1";

  /** A plugin that gives each status in turn, and logs what it was told. */
  async function plugin(...statuses) {
    const files = await scratch();
    const log = await files.write("log", "");
    for (const [index, status] of statuses.entries()) {
      await files.write(`log.${index + 1}`, JSON.stringify({ apiVersion, kind: "ExecCredential", status }));
    }
    const script = '#!/bin/sh\necho "$KUBERNETES_EXEC_INFO" >> "$LOG"\ncat "$LOG.$(grep -c . "$LOG")"\n';
    await files.write("bin/login", script, { mode: 0o755 });
    const exec = { apiVersion, command: "./bin/login", env: [{ name: "LOG", value: log }], provideClusterInfo: true };
    const client = await open({ kubeconfig: await files.write("config", kubeconfig(cluster, { exec })) });
    return { client, runs: async () => (await readFile(log, "utf8")).trim().split("\n").map(JSON.parse) };
  }
  const burst = (client) => Promise.all(Array.from({ length: 20 }, () => client.getPath("/api/v1/namespaces")));

  test("runs once for many requests, and is told about the cluster", async () => {
    const { client, runs } = await plugin(admin);
    await burst(client);
    await burst(client);
    expect(await runs()).toEqual([{ apiVersion, kind: "ExecCredential", spec: { interactive: false, cluster } }]);
  });

  test("runs once more when its token is refused", async () => {
    const { client, runs } = await plugin({ token: "revoked" }, admin);
    await burst(client);
    expect(await runs()).toHaveLength(2);
  });

  test("an expired certificate is renewed, on a new connection", async () => {
    const issue = async (name, expirationTimestamp?) => {
      const { cert, key } = await plane.authority.issue({ name });
      return { clientCertificateData: cert, clientKeyData: key, expirationTimestamp };
    };
    const { client } = await plugin(await issue("old", "2020-01-01T00:00:00Z"), await issue("new"));
    await expect(client.getPath("/api/v1/secrets")).rejects.toThrow('User "old"');
    await expect(client.getPath("/api/v1/secrets")).rejects.toThrow('User "new"');
  });

  test.each([
    [{ command: "no-such-plugin", installHint: "Get it\nfirst." }, "no-such-plugin is not installed. Get it first."],
    [{ command: "sh", args: ["-c", "echo $S; echo expired >&2; exit 3"] }, "failed (exit 3): expired"],
    [{ command: "sh", args: ["-c", "echo $S"] }, "did not print an ExecCredential"],
    [{ command: "sh", interactiveMode: "Always" }, "needs a terminal"],
  ])("%j fails clearly, without its output", async (exec, message) => {
    const client = await clientFor(cluster, { exec: { apiVersion, ...exec } }, { env: { S: "canary" } });
    const error = await failureOf(whoAmI(client));
    expect(error.message).toContain(message);
    expect(inspect(error)).not.toContain("canary");
  });
});

describe("reaching the server", () => {
  test("hundreds of requests share one connection", async () => {
    const relay = await relayTo(port);
    const client = await clientFor({ ...cluster, server: `https://127.0.0.1:${relay.port}` }, admin);
    await Promise.all(Array.from({ length: 300 }, (_, i) => client.get(configMaps, configMap(`n${i}`).metadata)));
    expect(relay.sockets).toHaveLength(1);
  });

  test("a watch resumes after its connection is cut, and loses nothing", async () => {
    const relay = await relayTo(port);
    const client = await clientFor({ ...cluster, server: `https://127.0.0.1:${relay.port}` }, admin);
    const direct = await clientFor(cluster, admin);
    const write = (step) => direct.apply(configMaps, configMap("cut", { step }));
    await write("0");
    const steps = [];
    for await (const { object } of client.watch(configMaps, { fieldSelector: "metadata.name=cut" })) {
      if (steps.push(object.data.step) === 4) break;
      relay.cut();
      await write(`${steps.length}`);
    }
    expect(steps).toEqual(["0", "1", "2", "3"]);
  });

  test("TLS is verified unless the kubeconfig says otherwise", async () => {
    const stranger = base64((await certificateAuthority()).cert);
    for (const bad of [
      { server: plane.server },
      { server: plane.server, "insecure-skip-tls-verify": "false" },
      { ...cluster, "certificate-authority-data": stranger },
      { ...cluster, "tls-server-name": "other.test" },
    ]) {
      const error = await failureOf(userOf(clientFor(bad, admin)));
      expect([error.failure, isTransient(error)]).toEqual(["tls", false]);
      expect(error.message).toMatch(/^TLS failed with the cluster at https:[^\n]+$/);
    }
    expect(await userOf(clientFor({ server: plane.server, "insecure-skip-tls-verify": true }, admin))).toBe("admin");
    expect(await userOf(clientFor({ ...cluster, "tls-server-name": "kubernetes" }, admin))).toBe("admin");
  });

  test("a cluster that was never reached is reported at once", async () => {
    const server = `https://127.0.0.1:${await freePort()}`;
    const error = await failureOf(userOf(clientFor({ server })));
    expect(error.message).toContain(`Cannot reach the cluster at ${server}: connect ECONNREFUSED`);
    expect(isTransient(error)).toBe(false);
  });

  // Only the proxy ever sees this name, and it relays to loopback.
  const remote = () => ({ ...cluster, server: "https://cluster.test", "tls-server-name": "kubernetes" });

  test("through HTTPS_PROXY, with compressed replies", async () => {
    const proxy = await httpProxyTo(port);
    const client = await clientFor(remote(), admin, { env: { HTTPS_PROXY: `127.0.0.1:${proxy.port}` } });
    const size = 500_000;
    const large = configMap("large", { text: "x".repeat(size) });
    await client.apply(configMaps, large);
    expect((await client.get(configMaps, large.metadata)).data).toEqual(large.data);
    expect(proxy.targets).toEqual(["cluster.test:443"]);
    expect(proxy.sockets[0].bytesWritten).toBeLessThan(size / 3);
  });

  test("through a proxy-url with a password, which no error shows", async () => {
    const proxy = await httpProxyTo(port, "me:p@ss");
    const via = (password) =>
      clientFor({ ...remote(), "proxy-url": `http://me:${password}@127.0.0.1:${proxy.port}` }, admin);
    expect(await userOf(via("p%40ss"))).toBe("admin");
    const error = await failureOf(userOf(via("canary")));
    expect(error.message).toContain("the proxy answered 407");
    expect(inspect(error)).not.toContain("canary");
  });

  test("through a SOCKS proxy", async () => {
    const proxy = await socksProxyTo(port);
    expect(await userOf(clientFor({ ...remote(), "proxy-url": `socks5://127.0.0.1:${proxy.port}` }, admin))).toBe(
      "admin",
    );
    expect(proxy.targets).toEqual(["cluster.test"]);
  });
});
