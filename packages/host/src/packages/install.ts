import { AccessDenied } from "@taskwright/core";
import type { Host } from "../accounts/turn.ts";
import { batched, type Failures, type Request, sift } from "./batch.ts";
import { databaseOf } from "./database.ts";
import { Busy, type Wanted } from "./manager.ts";

const VERSIONS_SHOWN = 10;

/** What this transaction's refresh came to, if there has been one. */
type Index = "old" | "fresh" | "unreachable";

interface Prepared {
  readonly accepted: readonly Request[];
  readonly failures: Failures;
  /** The transaction, with each pin as the index spells it. */
  readonly packages: readonly Wanted[];
}

/** Installs a package together with all the others that are ready, and gives the reason if it could not. */
export const install: (request: Request) => Promise<string | undefined> = batched(
  "the installation of packages",
  async (ctx, requests) => {
    const { manager } = databaseOf(ctx);
    const refresh = async (): Promise<Index> => {
      const failure = await manager.refresh(ctx);
      if (failure) ctx.warn(`the package index could not be refreshed:\n${failure}`);
      return failure ? "unreachable" : "fresh";
    };

    const state = manager.isIndexStale?.(ctx) ? await refresh() : "old";
    const repairFailure = await manager.repair?.(ctx);
    let prepared = await prepare(ctx, requests, state);
    if (state === "old" && prepared.failures.size > 0) {
      const refreshed = await refresh();
      if (repairFailure) await manager.repair?.(ctx);
      prepared = await prepare(ctx, requests, refreshed);
    }
    return new Map([...prepared.failures, ...(await commit(ctx, prepared))]);
  },
);

/** Downloads what can be installed. With an old index it stops at the first failure, which a refresh may cure. */
async function prepare(ctx: Host, requests: readonly Request[], state: Index): Promise<Prepared> {
  const database = databaseOf(ctx);
  const { manager } = database;
  const installed = await database.reread(ctx);
  const needed = requests.filter((request) => !database.satisfies(installed.get(request.name), request));
  const names = needed.map(({ name }) => name);
  const index = names.length > 0 ? await manager.available(ctx, names) : new Map<string, string[]>();

  const doubt = state === "unreachable" ? ", as far as is known: the index could not be refreshed" : "";
  // Only exact names get further. The managers would take any other for a pattern, a provider or an order to remove.
  const failures: Failures = new Map();
  const known = needed.flatMap((request): Request | [] => {
    const { name, version: pin } = request;
    const versions = [...new Set(index.get(name))];
    const version = pin === undefined ? undefined : versions.findLast((each) => manager.matches(pin, each));
    if (versions.length === 0) failures.set(name, `no repository has a package named ${name}${doubt}`);
    else if (pin === undefined || version !== undefined) return { ...request, version };
    else
      failures.set(name, `no repository has version ${pin}. There is ${versions.slice(0, VERSIONS_SHOWN).join(", ")}`);
    return [];
  });
  if (known.length === 0 || (failures.size > 0 && state === "old")) return { accepted: [], failures, packages: [] };

  // A pin that is met already must not be upgraded for another package's sake.
  const pins = [...ctx.tasks.values()].flatMap(({ type, name, spec: { version } }): Wanted | [] => {
    const found = type === "Package" && !names.includes(name) ? installed.get(name) : undefined;
    return typeof version === "string" && database.satisfies(found, { name, version }) ? { name, version } : [];
  });
  const download = (some: readonly Wanted[]) => manager.install(ctx, [...some, ...pins], "download");
  const failure = await download(known);
  if (failure === undefined) return { accepted: known, failures, packages: [...known, ...pins] };
  // With a server down, trying the packages one by one would only wait for it many times over.
  const isOffline = state === "unreachable" && /Failed to (fetch|download)/.test(failure);
  if (state === "old" || isOffline)
    return { accepted: [], failures: new Map(names.map((name) => [name, failure])), packages: [] };

  const { accepted, failures: refused } = await sift(known, download);
  return { accepted, failures: new Map([...failures, ...refused]), packages: [...accepted, ...pins] };
}

/** Runs the transaction, and judges each package by what the database says afterwards. */
async function commit(ctx: Host, { accepted, packages }: Prepared): Promise<Failures> {
  if (accepted.length === 0) return new Map();
  const database = databaseOf(ctx);
  const before = await database.reread(ctx);
  const added = accepted.filter(({ name }) => !before.has(name));
  const giveUp = (some: readonly Request[]): Promise<unknown> =>
    Promise.all(some.map(({ ctx, name }) => ctx.services.ledger.deleted({ type: "Package", name })));

  await Promise.all(added.map(({ ctx, name }) => ctx.services.ledger.claim({ type: "Package", name })));
  const failure = await database.manager.install(ctx, packages, "install").catch(async (error) => {
    // Unless it was killed, it has not begun, and what appears now is the work of whoever holds the lock.
    if (error instanceof Busy || error instanceof AccessDenied) await giveUp(added);
    throw error;
  });
  const after = await database.reread(ctx);
  await giveUp(added.filter(({ name }) => !after.has(name)));
  // A declared package may arrive as a dependency before its own task is ready.
  for (const name of after.keys()) {
    const isEarly = !before.has(name) && !accepted.some((request) => request.name === name);
    if (isEarly && ctx.mayWrite(`Package/${name}`)) await ctx.services.ledger.claim({ type: "Package", name });
  }

  const failed = accepted.filter((request) => !database.satisfies(after.get(request.name), request));
  if (failure && failed.length === 0) ctx.warn(`the packages were installed, but something else failed:\n${failure}`);
  return new Map(failed.map(({ name }) => [name, failure ?? "the package manager succeeded without installing it"]));
}
