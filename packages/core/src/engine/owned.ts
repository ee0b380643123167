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
      const things = await runStep(session, (ctx) => listOne(session, ctx, selection));
      session.owned = new Map(things.map((thing) => [`${thing.type}/${thing.name}`, thing]));
      for (const thing of things) selection.treat(session, thing);
    }),
  );
}

async function listOne(session: Session, ctx: Context<object>, selection: Selection): Promise<OwnedThing[]> {
  const { owned } = session.declared.definition;
  const listing = [...session.types.values()].filter((each) => each.owned && !selection.ignores(session, each.type));
  if (!owned && listing.length === 0 && ctx.operation === "destroy" && session.nodes.size > 0) {
    ctx.warn("nothing is deleted, since neither the context nor its task types list what they own");
  }

  const byType = listing.map(async ({ type, owned }) => {
    try {
      return ((await owned?.(ctx)) ?? []).map((thing) => ({ ...thing, type }));
    } catch (error) {
      // Credentials often cover only the types in use. Not listing one can only mean deleting less.
      if (!(error instanceof AccessDenied) || ctx.operation === "destroy") throw error;
      ctx.warn(`cannot look for undeclared ${type} things: ${error.message}`);
      return [];
    }
  });
  const [ofContext = [], ...ofTypes] = await Promise.all([owned?.(ctx), ...byType]);
  return [ofContext, ...ofTypes].flat();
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
