import { resolve } from "node:path";
import { AccessDenied, TryAgainLater } from "@taskwright/core";
import type { Backend, ConfigBase } from "./config-base.ts";
import { Directory } from "./directory.ts";
import { checkName, checkSize, isName } from "./limits.ts";
import { S3Backend } from "./s3.ts";
import type { Account } from "./s3-client.ts";

export interface OpenOptions extends Account {
  /** Where a relative directory starts from. */
  readonly dir?: string;
  /** Refuses every write. */
  readonly readOnly?: boolean;
}

/**
 * Opens a directory or `s3://bucket/prefix`. Nothing is touched or loaded before the first read or write.
 * @example await openConfigBase("./state").read("nodes/web.json");
 */
export function openConfigBase(location: string, options: OpenOptions = {}): ConfigBase & Disposable {
  const backend = backendAt(location, options);

  async function attempt<Result>(verb: string, name: string, step: () => Promise<Result>): Promise<Result> {
    try {
      return await step();
    } catch (cause) {
      const message = `cannot ${verb} ${backend.location}/${name}: ${(cause as Error).message}`;
      if (cause instanceof TryAgainLater) throw new TryAgainLater(message, { cause });
      const { code } = cause as NodeJS.ErrnoException;
      const denied = cause instanceof AccessDenied || code === "EACCES" || code === "EPERM";
      throw new (denied ? AccessDenied : Error)(message, { cause });
    }
  }

  async function change<Result>(verb: string, name: string, step: () => Promise<Result>): Promise<Result> {
    return attempt(verb, checkName(name), () => {
      if (options.readOnly) throw new Error("this run may only read the config base");
      return step();
    });
  }

  return {
    location: backend.location,
    read: async (name) => attempt("read", checkName(name), () => backend.read(name)),
    async list(directory = "") {
      const prefix = directory && `${checkName(directory.replace(/\/$/, ""))}/`;
      return (await attempt("list", prefix, () => backend.list(prefix))).filter(isName).sort();
    },
    write: (name, contents) => change("write", name, () => backend.write(name, bytesOf(contents))),
    create: (name, contents) => change("create", name, () => backend.create(name, bytesOf(contents))),
    remove: (name) => change("remove", name, () => backend.remove(name)),
    [Symbol.dispose]: () => backend.close?.(),
  };
}

/** Whether a location needs the network and credentials. */
export function isRemote(location: string | undefined): boolean {
  return location?.startsWith("s3://") ?? false;
}

function backendAt(location: string, { dir = ".", ...account }: OpenOptions): Backend {
  if (typeof location === "string") {
    const [, bucket, prefix = ""] = /^s3:\/\/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:\/(.*?)\/?)?$/.exec(location) ?? [];
    if (bucket && (prefix === "" || isName(prefix))) return new S3Backend(bucket, prefix, account);
    // A mistyped URL or an unexpanded ~ would otherwise be a new, empty directory, and get a new CA.
    if (!/^(\s|$|~|[a-z][a-z0-9+.-]+:)/i.test(location)) return new Directory(resolve(dir, location));
  }
  throw new Error(`configBase must be a directory (without ~) or s3://bucket/prefix, not ${JSON.stringify(location)}`);
}

function bytesOf(contents: string | Uint8Array): Buffer {
  checkSize(Buffer.byteLength(contents));
  return Buffer.from(contents);
}
