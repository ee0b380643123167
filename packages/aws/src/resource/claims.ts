import { createHash } from "node:crypto";
import { defineService, type Owned, Skip, TryAgainLater } from "@taskwright/core";
import { once } from "../ec2/batch.ts";
import { type Cloud, type Ec2Context, ec2 } from "../ec2/cloud.ts";
import { codeOf, GONE, mayHaveWorked, tolerate } from "../ec2/errors.ts";
import type { Tagged } from "../ec2/kind.ts";
import type { Ec2Services } from "./definition.ts";
import { checkFormat, OWNER, PREFIX, tagOf } from "./marks.ts";

/** The record of something that cannot be tagged. It is a tag on a parent, and is written before the thing itself. */
export interface Claim {
  /** The task's key. */
  readonly key: string;
  readonly parentId: string;
  /** Tells it from the parent's others: a route's destination, or an association's subnet. */
  readonly slot: string;
}

class Claims {
  readonly #prefix: string;
  /** By parent and slot. */
  readonly #all: () => Promise<Map<string, Claim>>;
  readonly #byKey = new Map<string, Set<string>>();
  /** The places that this run has claimed, and where it has certainly made nothing yet. */
  readonly #unused = new Set<string>();

  constructor(cloud: Cloud) {
    // A parent may be shared with other configs, and a key is too short for the owner's whole name.
    this.#prefix = `${PREFIX}v1:${createHash("sha256").update(cloud.owner).digest("hex").slice(0, 16)}:`;
    this.#all = once(async () => {
      const Filters = [{ Name: "key", Values: [`${this.#prefix}*`] }];
      const tags = (await cloud.pages("DescribeTags", { Filters, MaxResults: 1000 })).flatMap(({ Tags = [] }) => Tags);
      const all = new Map<string, Claim>();
      for (const { Key = "", Value: key = "", ResourceId: parentId = "" } of tags) {
        if (Key.startsWith(this.#prefix)) this.#file(all, { key, parentId, slot: Key.slice(this.#prefix.length) });
      }
      return all;
    });
  }

  /** A task's claims. One that moved in an interrupted run has two. */
  async of(key: string): Promise<Claim[]> {
    const all = await this.#all();
    return [...(this.#byKey.get(key) ?? [])]
      .filter((place) => !this.#unused.has(place))
      .flatMap((place) => all.get(place) ?? [])
      .filter((each) => each.key === key);
  }

  /** The key of the task that has claimed a place. */
  async holder(parentId: string, slot: string): Promise<string | undefined> {
    return (await this.#all()).get(placeOf({ parentId, slot }))?.key;
  }

  /** Lists the claimed things of a type. `needs` gives the ids that one needs, or nothing when its parent is gone. */
  async owned(
    ctx: Ec2Context,
    type: string,
    needs: (claim: Claim) => Promise<(string | undefined)[] | undefined>,
  ): Promise<Owned<never>[]> {
    await this.#all();
    const keys = [...this.#byKey.keys()].filter((key) => key.startsWith(`${type}/`));
    const things = keys.map(async (key) => {
      const lists = (await Promise.all((await this.of(key)).map(needs))).filter((ids) => ids !== undefined);
      const name = key.slice(type.length + 1);
      // Deleting goes by the claims, so the state says nothing.
      return lists.length === 0
        ? []
        : { name, state: {} as never, needs: await ctx.services.cloud.keysOf(lists.flat()) };
    });
    return (await Promise.all(things)).flat();
  }

  /** Records a claim, makes the thing, and drops the task's older claims. */
  async take<Result>(ctx: Ec2Context, claim: Claim, make: () => Promise<Result>): Promise<Result> {
    const place = placeOf(claim);
    if ((await this.holder(claim.parentId, claim.slot)) !== claim.key) {
      await this.#write(ctx, claim);
      this.#unused.add(place);
    }
    const result = await make().catch(async (error) => {
      if (mayHaveWorked(error)) this.#unused.delete(place);
      const isTaken = /AlreadyExists|AlreadyAssociated/.test(codeOf(error));
      // Left behind, it would claim whatever someone else puts there.
      if (this.#unused.has(place) && (isTaken || !(error instanceof TryAgainLater)))
        await this.#release(ctx, claim).catch(() => {});
      throw isTaken ? new TryAgainLater(`${error.message}, but EC2 does not show that yet`) : error;
    });
    this.#unused.delete(place);
    for (const older of await this.of(claim.key)) if (placeOf(older) !== place) await this.#release(ctx, older);
    return result;
  }

  async rename(ctx: Ec2Context, from: string, key: string): Promise<void> {
    for (const claim of await this.of(from)) await this.#write(ctx, { ...claim, key });
  }

  /** Deletes a claimed thing and then its claim, if a fresh read of the parent still shows that. */
  async retire(
    ctx: Ec2Context,
    claim: Claim,
    parent: Tagged,
    remove: (() => Promise<unknown>) | undefined,
  ): Promise<void> {
    if (ctx.services.cloud.owner === tagOf(parent, OWNER)) checkFormat(claim.parentId, parent);
    if (remove && tagOf(parent, this.#prefix + claim.slot) !== claim.key) {
      throw new Skip(`kept, since ${claim.parentId} no longer records it as ours`);
    }
    if (remove) await tolerate(GONE, remove());
    await this.#release(ctx, claim);
  }

  async #release(ctx: Ec2Context, claim: Claim): Promise<void> {
    await tolerate(GONE, ec2(ctx, "DeleteTags", this.#request(claim)));
    (await this.#all()).delete(placeOf(claim));
  }

  async #write(ctx: Ec2Context, claim: Claim): Promise<void> {
    await ec2(ctx, "CreateTags", this.#request(claim));
    this.#file(await this.#all(), claim);
  }

  #request({ key, parentId, slot }: Claim): { Resources: string[]; Tags: { Key: string; Value: string }[] } {
    return { Resources: [parentId], Tags: [{ Key: this.#prefix + slot, Value: key }] };
  }

  #file(all: Map<string, Claim>, claim: Claim): void {
    all.set(placeOf(claim), claim);
    this.#byKey.set(claim.key, (this.#byKey.get(claim.key) ?? new Set<string>()).add(placeOf(claim)));
  }
}

function placeOf({ parentId, slot }: Omit<Claim, "key">): string {
  return `${parentId} ${slot}`;
}

const service = defineService("claims", (_, { cloud }: Ec2Services) => new Claims(cloud));

export function claims(ctx: Ec2Context): Claims {
  return ctx.resolve(service);
}
