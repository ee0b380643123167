import { fork } from "node:child_process";
import { createPrivateKey, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { openConfigBase, openKeystore, openSecretStore, Secret } from "@taskwright/stores";
import { scratchDirectory, startAwsEmulator } from "@taskwright/testing";
import { build } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { site } from "./harness.ts";
import { startS3Proxy } from "./s3-proxy.ts";

let aws, proxy, work;
beforeAll(async () => {
  [aws, work] = await Promise.all([startAwsEmulator(), scratchDirectory()]);
  await fetch(`${aws.endpoint}/bucket`, { method: "PUT" });
  proxy = await startS3Proxy(aws);
  await build({
    entryPoints: [join(import.meta.dirname, "child.ts")],
    outdir: work.path,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    conditions: ["@taskwright/source"],
    mainFields: ["module", "main"],
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
});
afterAll(() => Promise.all([proxy?.stop(), aws?.stop(), work?.remove()]));

async function start(job, location) {
  const { env } = proxy;
  const child = fork(join(work.path, "child.mjs"), [job, location], { env, execArgv: [] });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child, "message");
  return child;
}

describe.each(["a directory", "S3"])("on %s", (kind) => {
  const at = (name) => (kind === "S3" ? `s3://bucket/${name}` : join(work.path, name));

  test("four racing processes end with one secret, one CA and one key", async () => {
    const children = await Promise.all([1, 2, 3, 4].map(() => start("race", at("race"))));
    const race = (job) =>
      Promise.all(children.map(async (child, index) => child.send(job(index)) && (await once(child, "message"))[0]));
    const base = openConfigBase(at("race"), { env: aws.env });
    const keystore = openKeystore(base);

    for (let round = 0; round < 5; round++) {
      const values = await race(() => ["secret", `s${round}`]);
      expect(values).toEqual(Array(4).fill((await openSecretStore(base).get(`s${round}`)).reveal()));

      const authorities = await race(() => ["keypair", `ca${round}`, { usage: "ca", subject: "ca" }]);
      const { certificate, privateKey } = await keystore.keypair(`ca${round}`);
      expect(authorities).toEqual(Array(4).fill({ certificate, privateKey: privateKey.reveal() }));

      const leaves = await race((index) => [
        "keypair",
        "leaf",
        { usage: "client", signer: `ca${round}`, subject: `user ${index}` },
      ]);
      const stored = await keystore.keypair("leaf");
      for (const leaf of [...leaves, stored]) {
        const parsed = new X509Certificate(leaf.certificate);
        expect(parsed.checkPrivateKey(createPrivateKey(stored.privateKey.reveal()))).toBe(true);
        expect(parsed.verify(new X509Certificate(certificate).publicKey)).toBe(true);
      }
    }
  });

  test("a second run says whom it waits for, and goes on when that run is killed", async () => {
    const child = await start("hold", at("killed"));
    const running = site(".", at("killed"), aws.env).apply([Secret("a")]);
    const reasons = [];
    for await (const event of running) {
      if (event.type === "wait") reasons.push(event.reason) && child.kill("SIGKILL");
    }
    expect(reasons).toEqual([
      expect.stringMatching(`the lock on .*killed, held by .+@.+ \\(process ${child.pid}, since`),
    ]);
    expect((await running).summary.created).toBe(1);
  });
});

test("a frozen run's lock frees within 15 s, and that run aborts when it wakes", async () => {
  const child = await start("hold", "s3://bucket/frozen");
  child.kill("SIGSTOP");
  const started = performance.now();
  expect((await site(".", "s3://bucket/frozen", aws.env).apply([Secret("a")])).ok).toBe(true);
  expect(performance.now() - started).toBeGreaterThan(12_000);
  expect(performance.now() - started).toBeLessThan(15_000);

  child.kill("SIGCONT");
  expect((await once(child, "message"))[0]).toContain("lost the lock on s3://bucket/frozen");
});
