import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { connect, createServer } from "node:tls";
import { Secret } from "@taskwright/core";
import {
  certificateChanges,
  issueCertificate,
  Keypair,
  openConfigBase,
  openReadonlyKeystore,
} from "@taskwright/stores";
import { runProcess } from "@taskwright/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { site, snapshot } from "./harness.ts";
import { scratch } from "./scratch.ts";

const ca = Keypair("ca", { usage: "ca", subject: "Shop CA" });
const server = (spec = {}) => Keypair("api", { usage: "server", signer: "ca", dnsNames: ["api.test"], ...spec });
const keystoreIn = (dir) => openReadonlyKeystore(openConfigBase("state", { dir }));
const skipDays = (days) => vi.setSystemTime(Date.now() + days * 86_400_000);
afterEach(() => vi.useRealTimers());

test("certificates pass a mutual TLS handshake and openssl's strict check", async () => {
  const dir = await scratch();
  const api = server({ ipAddresses: ["127.0.0.1"] });
  const admin = Keypair("admin", { usage: "client", signer: ca.out.name, organizations: ["system:masters", "ops"] });
  const result = await site(dir).apply([api, admin, ca]);
  const tls = (task) => {
    const { certificate, privateKey } = result.outputs(task);
    return { cert: certificate, key: privateKey.reveal(), ca: result.outputs(ca).certificate };
  };

  const listener = createServer({ ...tls(api), requestCert: true }, (socket) =>
    socket.end(JSON.stringify(socket.getPeerCertificate().subject)),
  );
  onTestFinished(() => void listener.close());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  for (const servername of ["api.test", undefined]) {
    const [reply] = await once(
      connect({ ...tls(admin), host: "127.0.0.1", port: listener.address().port, servername }),
      "data",
    );
    expect(JSON.parse(reply)).toEqual({ CN: "admin", O: ["ops", "system:masters"] });
  }

  await writeFile(join(dir, "ca.pem"), tls(ca).cert);
  const verify = (task, purpose) =>
    runProcess("openssl", ["verify", "-x509_strict", "-CAfile", join(dir, "ca.pem"), "-purpose", purpose], {
      input: tls(task).cert,
    });
  await verify(api, "sslserver");
  await verify(admin, "sslclient");
  await expect(verify(admin, "sslserver")).rejects.toThrow("purpose");
});

test("odd names stay as they are, and converge", async () => {
  const { apply, plan } = site(await scratch());
  const subject = '#1, "Zoë" + O=root\\2C <x> ';
  const odd = Keypair("ca", { usage: "ca", subject, organizations: ["#00", "東京"] });
  const api = server({
    usage: "peer",
    subject,
    organizations: ["b, O=c", "a", "a"],
    dnsNames: ["API.test.", "*.shop.test", "bücher.test"],
    ipAddresses: ["2001:DB8:0::1", "::", "::ffff:10.0.0.1", "fd00::", "10.0.0.1"],
  });
  const parsed = new X509Certificate((await apply([odd, api])).outputs(api).certificate);
  expect({ ...parsed.toLegacyObject().subject }).toEqual({ CN: subject, O: ["a", "b, O=c"] });
  for (const host of ["api.test", "a.shop.test", "xn--bcher-kva.test"]) expect(parsed.checkHost(host)).toBeDefined();
  for (const ip of api.spec.ipAddresses) expect(parsed.checkIP(ip)).toBe(ip);
  expect(await plan([odd, api])).toMatchObject({ ok: true, changed: false });
});

test("keeps a certificate public, though its key's PEM repeats a part of it", async () => {
  const clients = Array.from({ length: 48 }, (_, extra) =>
    Keypair("a".repeat(extra + 1), { usage: "client", signer: "ca" }),
  );
  const result = await site(await scratch()).apply([ca, ...clients]);
  for (const client of clients) {
    expect(result.outputs(client)).toMatchObject({ certificate: expect.any(String), privateKey: expect.any(Secret) });
  }
});

test.each([
  { subject: "other" },
  { organizations: ["ops"] },
  { dnsNames: ["new.test"] },
  { ipAddresses: ["10.0.0.1"] },
  { usage: "peer" },
  { validDays: 30 },
  { signer: "second" },
])("a change to %j reissues with the same key, and so does undoing it", async (change) => {
  const { apply, plan } = site(await scratch());
  const authorities = [ca, Keypair("second", { usage: "ca", subject: "Shop CA" })];
  const [before, after] = [server(), server(change)];
  const first = (await apply([...authorities, before])).outputs(before);
  for (const task of [after, before]) {
    const planned = await plan([...authorities, task]);
    expect(planned.outcome(task).changes.map(({ path }) => path[0])).toEqual(Object.keys(change));
    expect(planned.outputs(task).certificate).toBeUndefined();
    const next = (await apply([...authorities, task])).outputs(task);
    expect(next.certificate).not.toBe(first.certificate);
    expect(next.privateKey.reveal()).toBe(first.privateKey.reveal());
    expect(await plan([...authorities, task])).toMatchObject({ ok: true, changed: false });
  }
});

test("a certificate is renewed in its last third, and never past its CA", async () => {
  const { apply, plan } = site(await scratch());
  const tasks = [Keypair("ca", { usage: "ca", validDays: 700 }), server()];
  await apply(tasks);
  skipDays(240);
  expect(await apply(tasks)).toMatchObject({ ok: true, changed: false, warnings: [] });
  skipDays(5);
  expect((await apply(tasks)).outcome(tasks[1]).changes[0].before).toMatch(/^expires on/);
  skipDays(250);
  const last = await apply(tasks);
  const [authority, leaf] = tasks.map((task) => new X509Certificate(last.outputs(task).certificate));
  expect(leaf.validTo).toBe(authority.validTo);
  expect(last.warnings[0].message).toContain("this CA expires on");
  skipDays(200);
  expect(await apply(tasks)).toMatchObject({ ok: true, changed: false });
  skipDays(10);
  expect((await plan(tasks)).outcome(tasks[1]).reason).toContain('its signer "ca" expired on');
});

test("a CA is never reissued, and no other key becomes one", async () => {
  const dir = await scratch();
  const { apply, plan } = site(dir);
  await apply([ca, server()]);
  const before = await snapshot(dir);
  for (const start of [plan, apply]) {
    for (const [task, reason] of [
      [Keypair("ca", { usage: "ca", subject: "New" }), 'change its subject from "Shop CA" to "New"'],
      [Keypair("ca", { usage: "client", signer: "api" }), "a CA is never reissued"],
      [Keypair("api", { usage: "ca" }), "not a CA"],
    ]) {
      expect((await start([task], { replace: [task.key] })).outcome(task).reason).toContain(reason);
    }
  }
  const longer = await apply([Keypair("ca", { ...ca.spec, validDays: 9000 })]);
  expect(longer.warnings[0].message).toContain("keeps its 3650 days");
  expect(await snapshot(dir)).toEqual(before);
});

test.each([
  [{ signer: "typo" }, '"typo" is not in the keystore'],
  [{ signer: undefined }, "needs a signer"],
  [{ signer: ca }, "such as ca.out.name"],
  [{ dnsNames: [] }, "needs dnsNames or ipAddresses"],
  [{ dnsNames: ["https://api.test"] }, "is not a DNS name"],
  [{ dnsNames: ["10.0.0.1"] }, "belongs in ipAddresses"],
  [{ ipAddresses: ["10.0.0.0/8"] }, "is not an IP address"],
  [{ subject: "" }, "not empty"],
  [{ validDays: 0 }, "validDays must be"],
])("the dry run refuses bad request %#", async (spec, message) => {
  const result = await site(await scratch()).plan([ca, server(spec)]);
  expect(result.errors[0]?.message ?? result.outcome("Keypair/api").reason).toContain(message);
});

test("issues a certificate without storing it, and tells whether one still fits", async () => {
  const dir = await scratch();
  await site(dir).apply([ca, server()]);
  const before = await snapshot(dir);
  const keystore = keystoreIn(dir);
  const request = { usage: "client", signer: "ca", subject: "system:node:a", organizations: ["system:nodes"] };
  const [one, two] = [await issueCertificate(keystore, request), await issueCertificate(keystore, request)];
  const misfits = async (material, wanted = request) =>
    (await certificateChanges(keystore, wanted, material)).map(({ before }) => before);

  expect(await misfits(one)).toEqual([]);
  expect(await misfits(one, { ...request, subject: "b" })).toEqual(["system:node:a"]);
  expect(await misfits({ ...one, privateKey: two.privateKey })).toEqual(["for another key"]);
  expect(await misfits({ ...one, privateKey: new Secret("junk") })).toEqual(["for another key"]);
  expect(await misfits({ ...one, certificate: "junk" })).toEqual(["unreadable"]);
  expect((await issueCertificate(keystore, request, one.privateKey)).privateKey).toBe(one.privateKey);
  await expect(issueCertificate(keystore, { ...request, signer: "api" })).rejects.toThrow("is not a CA");
  expect(await snapshot(dir)).toEqual(before);
});

test("a value that is known only after apply is planned, and is no error for a CA", async () => {
  const { apply, plan } = site(await scratch());
  await apply([ca, server()]);
  const fresh = Keypair("fresh", { usage: "ca" });
  const later = (value) => fresh.out.certificate.map(() => value);
  const tasks = [
    fresh,
    Keypair("ca", { usage: "ca", subject: later("Shop CA") }),
    server({ ipAddresses: [later("10.0.0.1")] }),
  ];
  expect(await plan(tasks)).toMatchObject({ ok: true, summary: { created: 1, updated: 2 } });
  expect(await apply(tasks)).toMatchObject({ ok: true, summary: { created: 1, updated: 1, unchanged: 1 } });
});
