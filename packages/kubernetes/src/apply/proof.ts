import { createHash } from "node:crypto";
import { PROOF_BYTES } from "../inventory/format.ts";
import { stringifyJson } from "../json.ts";
import { withLastApplied } from "../merge/index.ts";
import { isSecret } from "../merge/secret.ts";
import { clientSideEntries } from "../merge/upgrade.ts";
import { getField, isJsonObject, type JsonObject, type KubernetesObject } from "../object.ts";
import { appliedFields } from "./changes.ts";

export interface ProofRules {
  readonly manager: string;
  readonly serverSide: boolean;
  /** Any of the manifest's values may be secret. */
  readonly guarded: boolean;
}

const QUANTITY = /^[-+\d.e]{1,8}[a-z]{0,2}$/i;

/**
 * A digest of how a manifest and a live object relate. Once the server has said that applying the one leaves the other
 * as it is, the same digest proves that again: it changes with any field of either that an apply could act on.
 *
 * Where the two hold the same value, only that fact goes in, so the digest cannot confirm a guess at the value.
 */
export function proofOf(manifest: KubernetesObject, live: KubernetesObject, rules: ProofRules): string | undefined {
  const { manager, serverSide, guarded } = rules;
  if (serverSide && clientSideEntries(live).length > 0) return undefined;
  const wanted = serverSide ? manifest : withLastApplied(manifest);
  const secret = isSecret(manifest);
  const { uid, deletionTimestamp } = live.metadata;
  let text = stringifyJson([
    2,
    serverSide,
    manager,
    live.apiVersion,
    uid,
    deletionTimestamp,
    appliedFields(live, manager),
  ]);
  let isSafe = true;

  function compare(ours: unknown, theirs: unknown): void {
    if (Array.isArray(ours) && Array.isArray(theirs)) {
      text += "[";
      for (let index = 0; index < Math.max(ours.length, theirs.length); index++) compare(ours[index], theirs[index]);
      text += "]";
    } else if (isJsonObject(ours) && isJsonObject(theirs)) {
      text += "{";
      // The server's order is steady, and a manifest's need not be.
      const unmatched = Object.keys(ours).filter((key) => !Object.hasOwn(theirs, key));
      for (const key of Object.keys(theirs).concat(unmatched.sort())) {
        text += `${key.length}:${key}`;
        compare(getField(ours, key), getField(theirs, key));
      }
      text += "}";
    } else if (ours === theirs) {
      text += ours === undefined ? "!" : "=";
    } else if (ours === undefined) {
      text += secret
        ? `+${stringifyJson(isJsonObject(theirs) ? Object.keys(theirs) : [])}`
        : `+${stringifyJson([theirs])}`;
    } else {
      const isBlank = !ours || (typeof ours === "object" && Object.keys(ours).length === 0);
      if (secret ? !isBlank || theirs !== undefined : guarded && !isBlank && !isQuantity(ours)) isSafe = false;
      text += `~${stringifyJson([ours, theirs])}`;
    }
  }

  compare(wanted, withinReach(live, wanted));
  return isSafe ? createHash("sha256").update(text).digest().toString("hex", 0, PROOF_BYTES) : undefined;
}

function isQuantity(value: unknown): boolean {
  return typeof value !== "object" && QUANTITY.test(String(value));
}

/** Controllers write status and add labels and annotations all the time. An apply touches only those that it names. */
function withinReach(live: KubernetesObject, { metadata, status }: KubernetesObject): JsonObject {
  const pick = (from: object | undefined, like: object): JsonObject =>
    Object.fromEntries(
      Object.keys(like)
        .sort()
        .map((key) => [key, getField((from ?? {}) as JsonObject, key)]),
    );
  const reached = pick(live.metadata, metadata);
  for (const field of ["labels", "annotations"] as const) {
    if (metadata[field]) reached[field] = pick(live.metadata[field], metadata[field]);
  }
  const whole = { ...live, metadata: reached, status: status === undefined ? undefined : live.status };
  // In a list, the server leaves out the type, which is then added last.
  return pick(whole, whole);
}
