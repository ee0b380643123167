import { generateKeyPairSync } from "node:crypto";
import { SshKey } from "@taskwright/aws";
import { expect, test } from "vitest";
import { failures, useAccount, work } from "./account.ts";
import { publicKey } from "./keys.ts";

const { ec2, plan, converge, destroy } = await useAccount();
const live = async () => (await ec2.describeKeyPairs({ IncludePublicKey: true })).KeyPairs;

test.each(["rsa", "ed25519"])(
  "an %s key is imported, repaired, replaced only on request, and destroyed",
  async (type) => {
    const [first, second] = [publicKey(type), publicKey(type)];
    const key = (text, tags?) => [SshKey("admin", { publicKey: text, tags })];
    await converge(key(first));
    expect(await live()).toMatchObject([{ KeyName: "shop/cloudup/admin", KeyType: type, PublicKey: first }]);
    expect(work(await converge(key(`\uFEFF${first} jo@laptop\r\n`)))).toEqual([]);
    await converge(key(first, { team: "ops" }));
    expect((await live())[0].Tags).toContainEqual({ Key: "team", Value: "ops" });

    await ec2.deleteKeyPair({ KeyName: "shop/cloudup/admin" });
    await converge(key(first));
    expect(failures(await plan(key(second)))).toEqual([expect.stringContaining("publicKey cannot change from")]);
    await converge(key(second), { replace: ["SshKey/admin"] });
    expect(await live()).toMatchObject([{ PublicKey: second }]);
    await destroy(key(second));
    expect(await live()).toEqual([]);
  },
);

test("a private key is refused and not shown, and so are two keys", async () => {
  const pem = generateKeyPairSync("ed25519").privateKey.export({ format: "pem", type: "pkcs8" });
  for (const text of [pem, `${publicKey("ed25519")}\n${publicKey("ed25519")}`]) {
    const [message] = failures(await plan([SshKey("admin", { publicKey: text })]));
    expect(message).toContain("as in a .pub file");
    expect(message).not.toContain(text.split("\n")[1]);
  }
});
