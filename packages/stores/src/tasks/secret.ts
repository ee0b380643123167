import { type Context, defineTask, diffValues, field, Secret as SecretValue, type TaskType, z } from "@taskwright/core";
import { checkEntryName } from "../format.ts";
import { randomText, type SecretStore } from "../secret-store.ts";
import { skipUnlessLive } from "./describing.ts";

export interface SecretSpec {
  /** The value to store. Without one, it is generated once. */
  readonly value?: string | undefined;
  /** How many letters and digits to generate. The default is 32. */
  readonly length?: number | undefined;
}

export interface SecretOutputs {
  readonly value: SecretValue;
}

type Services = { readonly secretStore: SecretStore };

/**
 * A value in the secret store. No run generates it twice or deletes it.
 * @example const password = Secret("db-password");
 */
export const Secret: TaskType<Services, SecretSpec, SecretOutputs> = defineTask({
  type: "Secret",
  spec: {
    value: field(z.string().min(1, "it is empty").optional(), { secret: true }),
    length: z.int().min(8).max(4096).optional(),
  },
  normalizeName: checkEntryName,
  checkSpec({ planned }) {
    if (planned.value !== undefined && planned.length !== undefined) throw new Error("give value or length, not both");
  },
  async find(ctx: Context<Services>, { name, known }): Promise<{ value?: string } | undefined> {
    if (!ctx.target.live) return {};
    const value = (await ctx.services.secretStore.get(name))?.reveal();
    if (value !== undefined && known.length !== undefined && value.length !== known.length) {
      ctx.warn(`it keeps its stored value, whose length is not ${known.length}: a secret is never generated again`);
    }
    return value === undefined ? undefined : { value };
  },
  diff: (ctx, { planned, actual }) => (ctx.target.live ? diffValues(actual?.value, planned.value, {}, ["value"]) : []),
  async render({ services: { secretStore } }, { name, spec: { value, length } }) {
    if (value === undefined) return { value: (await secretStore.getOrCreate(name, randomText(length))).reveal() };
    await secretStore.set(name, value);
    return { value };
  },
  ready: skipUnlessLive,
  outputs: { value: ({ value }) => (value === undefined ? value : new SecretValue(value)) as SecretValue },
});
