import { type Ctx, memberOf, sceneOf } from "../applier.ts";
import { emit } from "../events.ts";
import { CRD, typeOf } from "../id.ts";
import { computeStatus } from "../status/rules/index.ts";
import { type Verdict, waitFor } from "../status/wait.ts";
import type { Observation } from "../status/watch-status.ts";
import { type Found, found } from "./found.ts";

/** Waits until the object is Current, if the user or another object asks for that, and until its outputs have values. */
export async function ready(ctx: Ctx, { key, actual }: { key: string; actual: Found }): Promise<Found | undefined> {
  const scene = sceneOf(ctx);
  const member = memberOf(ctx, key);
  const { reconcileTimeout, statusEvents } = scene.options;
  const { resource, uid, generation = 0 } = actual;
  const mustBeCurrent = member.awaited || reconcileTimeout !== undefined;
  if (!mustBeCurrent && member.outputs.size === 0) {
    if (!statusEvents) return undefined;
    const { status, message } = computeStatus(actual.live);
    emit(ctx, { type: "status", ...member.id, status, message });
    return undefined;
  }

  function judge({ live, status, message }: Observation): Verdict {
    // A watch that others share may not have caught up with our write.
    if (live?.metadata.uid !== uid || (live.metadata.generation ?? 0) < generation) {
      return { pending: "it is not, or no longer, there as it was applied", isOutdated: true };
    }
    if (status === "Failed") return { failure: message };
    if (mustBeCurrent && status !== "Current") return { pending: message };
    const lacking = Object.entries(found(resource, live, member).fields).find(([, value]) => value === undefined);
    return lacking ? { pending: `its output ${lacking[0]} has no value yet` } : {};
  }

  const dependent = scene.neededBy.get(key);
  const live = await waitFor(ctx, {
    resource,
    id: member.id,
    live: actual.live,
    until: "Current",
    purpose: `to be ready${dependent ? ` for ${dependent}` : ""}`,
    timeout: reconcileTimeout,
    judge,
    // A definition is established in a moment, and the objects behind it should still go before any webhook.
    onBlock: () => typeOf(member.id) !== CRD && scene.busy.delete(key),
  });
  scene.live.remember(resource, member.id, live);
  return live && found(resource, live, member);
}
