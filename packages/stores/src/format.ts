import { z } from "@taskwright/core";
import type { ReadonlyConfigBase } from "./base/config-base.ts";

const VERSION = 1;

/** One kind of stored JSON file. */
export interface Format<Fields> {
  encode(fields: Fields): string;
  /** Its errors quote nothing from the file, which may hold a secret. */
  read(base: ReadonlyConfigBase, name: string): Promise<Fields | undefined>;
}

export function defineFormat<Fields extends object>(kind: string, schema: z.ZodType<Fields>): Format<Fields> {
  const format = `taskwright.${kind}`;
  const header = z.object({ format: z.literal(format), version: z.int().positive() });
  return {
    encode: (fields) => `${JSON.stringify({ format, version: VERSION, ...fields }, null, 2)}\n`,
    async read(base, name) {
      const bytes = await base.read(name);
      if (!bytes) return undefined;
      const place = `${base.location}/${name}`;
      const json = unlessInvalid(() => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)));
      const version = header.safeParse(json).data?.version;
      if (version && version > VERSION)
        throw new Error(`${place} has a newer format than this release reads. Upgrade Taskwright`);
      const fields = version && schema.safeParse(json).data;
      if (!fields) throw new Error(`${place} is corrupt: it is not a valid ${kind} file. It was left as it is`);
      return fields;
    },
  };
}

/** Drops a parser's error, which may quote its input. */
export function unlessInvalid<Value>(parse: () => Value): Value | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

/** Checks the name of a keypair or a secret. */
export function checkEntryName(name: string): string {
  if (/^[A-Za-z0-9][\w.@:-]{0,199}$/.test(name)) return name;
  throw new Error("a name in a store has up to 200 letters, digits and _ . @ : -, and starts with a letter or digit");
}

/** What a file holds after a create. It is read back, since another process may have won. */
export function survivor<Value>(found: Value | undefined, what: string): Value {
  if (found === undefined) throw new Error(`${what} was removed from the store while it was being created`);
  return found;
}
