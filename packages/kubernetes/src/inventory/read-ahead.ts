import type { Ctx } from "../applier.ts";
import type { KubernetesClient } from "../client/index.ts";
import { abortable } from "../client/signals.ts";
import type { Peek } from "../manifest/read.ts";
import { isJsonObject, type KubernetesObject } from "../object.ts";
import { defaultName, isTemplate, type Location, locate } from "./locate.ts";
import { findStored } from "./stored.ts";

type Stored = Promise<KubernetesObject | undefined>;

/** A read of the inventory that began while the manifests were parsed. */
export interface EarlyRead {
  readonly place: string;
  readonly startedAt: number;
  readonly stored: Stored;
}

/** Input from a pipe may take any time, and a plan must not rest on an inventory from long before. */
const FRESH_FOR_MS = 1000;

const placeOf = ({ namespace, name, id = "" }: Location): string => `${namespace}/${name}/${id}`;

export function locationFor(ctx: Ctx, client: KubernetesClient, templates: readonly KubernetesObject[]): Location {
  const { inventory, requireInventory } = ctx.services.applier.options;
  const name = requireInventory ? undefined : defaultName(ctx);
  return locate(inventory, templates, { name, namespace: client.namespace });
}

/** Starts to read the inventory as soon as the options or a template say where it is. Errors are left to `prepare`. */
export function readAhead(ctx: Ctx): Peek {
  const { applier, cluster } = ctx.services;
  async function start(templates: KubernetesObject[]): Promise<void> {
    const client = await cluster.client();
    const location = locationFor(ctx, client, templates);
    if (applier.earlyRead?.place === placeOf(location)) return;
    const stored = findStored(client, location, {});
    applier.earlyRead = { place: placeOf(location), startedAt: performance.now(), stored };
    await stored;
  }
  if (!applier.earlyRead) start([]).catch(() => {});
  return (document) => {
    const object = isJsonObject(document) && isJsonObject(document.metadata) && (document as KubernetesObject);
    if (object && isTemplate(object)) start([object]).catch(() => {});
  };
}

/** The inventory's ConfigMap, from the early read if that is of the right one and recent. */
export function readStored(ctx: Ctx, client: KubernetesClient, location: Location): Stored {
  const early = ctx.attempt === 1 ? ctx.services.applier.earlyRead : undefined;
  const isGood = early?.place === placeOf(location) && performance.now() - early.startedAt < FRESH_FOR_MS;
  return isGood ? abortable(early.stored, ctx.signal) : findStored(client, location, ctx);
}
