import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { Secret } from "@taskwright/core";
import { type Host, locateAs } from "../tasks/path-task.ts";

/** Far above any key or chain. */
const LARGEST = 1024 * 1024;

export function pathsOf(name: string): { certificatePath: string; keyPath: string } {
  return { certificatePath: `${name}.crt`, keyPath: `${name}.key` };
}

/** The key and certificate on the node. Without a key, there is nothing to keep. */
export function readIssued(ctx: Host, name: string): { privateKey: Secret; certificate?: string } | undefined {
  const { certificatePath, keyPath } = pathsOf(name);
  const key = readPem(ctx, keyPath);
  if (key === undefined) return undefined;
  ctx.conceal(key);
  try {
    createPrivateKey(key);
  } catch {
    throw new Error(`${keyPath} is not an unencrypted PEM private key. A key is never overwritten: move it away`);
  }
  return { privateKey: new Secret(key), certificate: readPem(ctx, certificatePath) };
}

function readPem(ctx: Host, path: string): string | undefined {
  const { hostPath, stats } = locateAs(ctx, "File", path);
  if (stats && stats.size > LARGEST) throw new Error(`${path} is too large to be a key or a certificate`);
  return stats && readFileSync(hostPath, "utf8");
}
