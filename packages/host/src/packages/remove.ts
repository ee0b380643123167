import { batched, type Request, sift } from "./batch.ts";
import { databaseOf } from "./database.ts";

type Step = (request: Request) => Promise<string | undefined>;

/** Gives the reason to keep a package, if there is one. Packages that need only each other can go together. */
export const checkRemoval: Step = batched("the check of what needs the packages", async (ctx, requests) => {
  const database = databaseOf(ctx);
  const { manager, planned } = database;
  if (!ctx.dryRun) await manager.repair?.(ctx);
  const installed = await database.reread(ctx);
  const gone = ctx.dryRun ? [...planned.removals] : [];
  const coming = ctx.dryRun ? [...planned.installs.values()] : [];
  const names = coming.map(({ name }) => name);
  const index = names.length > 0 ? await manager.available(ctx, names) : undefined;
  const known = coming.filter(({ name, version }) =>
    index?.get(name)?.some((each) => version === undefined || version === each),
  );

  const { accepted, failures } = await sift(
    requests.filter(({ name }) => installed.has(name)),
    (some) => manager.simulateRemoval(ctx, [...gone, ...some.map(({ name }) => name)], known),
  );
  if (ctx.dryRun) for (const { name } of accepted) planned.removals.add(name);
  return failures;
});

/** Removes a package together with all the others that are ready, and gives the reason if it could not. */
export const remove: Step = batched("the removal of packages", async (ctx, requests) => {
  const database = databaseOf(ctx);
  const before = await database.reread(ctx);
  const names = requests.map(({ name }) => name).filter((name) => before.has(name));
  const failure = names.length > 0 ? await database.manager.remove(ctx, names) : undefined;

  const after = await database.reread(ctx);
  const gone = requests.filter(({ name }) => !after.has(name));
  await Promise.all(gone.map(({ ctx, name }) => ctx.services.ledger.deleted({ type: "Package", name })));
  const left = names.filter((name) => after.has(name));
  return new Map(left.map((name) => [name, failure ?? "the package manager succeeded without removing it"]));
});
