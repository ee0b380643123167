import type { Context } from "../context.ts";
import type { OwnedThing } from "../define-context.ts";
import { AccessDenied } from "../errors.ts";
import type { Selection } from "./selection.ts";
import type { Session } from "./session.ts";
import { runStep, settleAll, throwAll } from "./steps.ts";

/** Asks each context, and each of its task types, what the live system marks as ours. */
export async function listOwned(sessions: readonly Session[], selection: Selection): Promise<void> {
  const replaces = (session: Session): boolean => [...session.nodes.values()].some(({ mayReplace }) => mayReplace);
  const asked = sessions.filter(
    (each) => !each.leftOutBy && each.target.live && (each.setup.deletionMode !== "ignore" || replaces(each)),
  );
  await settleAll(
    asked.map(async (session) => {
      const things = await runStep(session, (ctx) => listOne(session, ctx));
      session.owned = new Map(things.map((thing) => [`${thing.type}/${thing.name}`, thing]));
      for (const thing of things) selection.treat(session, thing);
      for (const [former, { task }] of session.renamed) {
        if (!session.owned.has(former) || !session.owned.has(task.key)) continue;
        session.setup.warn(`${former} exists beside ${task.key}. It is kept while renamedFrom names it`);
      }
    }),
  );
}

async function listOne(session: Session, ctx: Context<object>): Promise<OwnedThing[]> {
  const { owned } = session.declared.definition;
  const listing = [...session.types.values()].filter((each) => each.owned);
  if (!owned && listing.length === 0 && ctx.operation === "destroy" && session.nodes.size > 0) {
    ctx.warn("nothing is deleted, since neither the context nor its task types list what they own");
  }

  const byType = listing.map(async ({ type, owned }) => {
    try {
      return ((await owned?.(ctx)) ?? []).map((thing) => ({ ...thing, type }));
    } catch (error) {
      // Credentials often cover only the types in use. That must not stop an apply, but it does stop its prunes.
      if (!(error instanceof AccessDenied) || ctx.operation === "destroy") throw error;
      session.unlisted = type;
      ctx.warn(`cannot look for undeclared ${type} things: ${error.message}`);
      return [];
    }
  });
  const [ofContext = [], ...ofTypes] = await Promise.all([owned?.(ctx), ...byType]);
  return [ofContext, ...ofTypes].flat();
}

/** The state of one listed thing as it is now, or `undefined` when it is gone or no longer ours. */
export async function listAgain(
  session: Session,
  ctx: Context<object>,
  { type, name }: OwnedThing,
): Promise<object | undefined> {
  const ofType = await session.typeNamed(type)?.owned?.(ctx);
  const things = ofType ?? (await session.declared.definition.owned?.(ctx))?.filter((thing) => thing.type === type);
  return things?.find((thing) => thing.name === name)?.state;
}

/** Two contexts that mark ownership in one place would prune each other's things. */
export async function checkScopes(sessions: readonly Session[]): Promise<void> {
  const scoped = sessions.filter(({ leftOutBy, declared }) => !leftOutBy && declared.definition.scope);
  const scopes = await settleAll(
    scoped.map((session) => runStep(session, (ctx) => session.declared.definition.scope?.(ctx))),
  );
  throwAll(
    scoped.flatMap(({ name }, index) => {
      const first = scoped[scopes.indexOf(scopes[index])]?.name;
      return first === name
        ? []
        : new Error(`contexts ${first} and ${name} share ${scopes[index]}, and would prune each other`);
    }),
  );
}
