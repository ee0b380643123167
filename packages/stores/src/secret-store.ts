import { randomInt } from "node:crypto";
import { Secret, type Setup, z } from "@taskwright/core";
import type { ConfigBase } from "./base/config-base.ts";
import { checkEntryName, defineFormat, survivor } from "./format.ts";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SECRET = defineFormat("secret", z.object({ value: z.string() }));

/** Named secrets in a config base. It has no way to delete one. */
export interface SecretStore {
  readonly location: string | undefined;
  get(name: string): Promise<Secret | undefined>;
  /** Stores the value, or else a random one, unless the secret exists. Gives what is stored. */
  getOrCreate(name: string, value?: string): Promise<Secret>;
  /** Stores the value in place of any other. It never overwrites a file that it cannot read. */
  set(name: string, value: string): Promise<void>;
}

/** `conceal` is told each value, so that a run can mask it. */
export function openSecretStore(base: ConfigBase, conceal: Setup["conceal"] = () => {}): SecretStore {
  const fileOf = (name: string): string => `secrets/${checkEntryName(name)}.json`;

  function encode(value: string): string {
    if (typeof value !== "string") throw new TypeError("a secret's value must be a string");
    conceal(value);
    return SECRET.encode({ value });
  }

  async function get(name: string): Promise<Secret | undefined> {
    const stored = await SECRET.read(base, fileOf(name));
    conceal(stored?.value);
    return stored && new Secret(stored.value);
  }

  return {
    location: base.location,
    get,
    async getOrCreate(name, value = randomText()) {
      const found = await get(name);
      if (found) return found;
      await base.create(fileOf(name), encode(value));
      return survivor(await get(name), `the secret ${name}`);
    },
    async set(name, value) {
      if ((await get(name))?.reveal() !== value) await base.write(fileOf(name), encode(value));
    },
  };
}

export function randomText(length = 32): string {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}
