import { generateKeyPairSync } from "node:crypto";

/** A new public key, as a `.pub` file has it. */
export function publicKey(type: "rsa" | "ed25519"): string {
  const { x, e, n } = generateKeyPairSync(type, { modulusLength: 2048 }).publicKey.export({ format: "jwk" });
  const bytes = (text) => Buffer.from(text, "base64url");
  const parts = type === "rsa" ? [bytes(e), Buffer.concat([Buffer.of(0), bytes(n)])] : [bytes(x)];
  const sized = [Buffer.from(`ssh-${type}`), ...parts].flatMap((part) => [
    Buffer.of(0, 0, part.length >> 8, part.length & 255),
    part,
  ]);
  return `ssh-${type} ${Buffer.concat(sized).toString("base64")}`;
}
