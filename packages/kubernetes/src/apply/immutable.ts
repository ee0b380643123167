import { type Change, formatPath } from "@taskwright/core";
import { isApiError } from "../client/errors.ts";
import type { StatusCause } from "../client/index.ts";
import { isStale } from "../failures.ts";
import type { KubernetesObject } from "../object.ts";
import { localChanges } from "./changes.ts";
import { type Step, writeOptions } from "./write.ts";

/** The server has no reason code for this, so its wordings are listed. */
const IMMUTABLE =
  /immutable|may not (be )?change|can ?not (be )?(change|modif|update)|updates to .* (are|is) forbidden|may not be (updated|modified)/i;

/** The text after a quoted value, which could itself hold any of those words. */
const verdictOf = ({ message = "" }: StatusCause): string =>
  message.startsWith("Invalid value") ? message.replace(/^.*(["}\]]|null|\d): /s, "") : message;

/**
 * The changes of an update that the server has refused, if it did so only because they cannot be made in place.
 * Any other error is thrown again, and so is one that the object would also meet if it were created afresh.
 */
export async function immutableChanges(step: Step, live: KubernetesObject, error: unknown): Promise<Change[]> {
  if (!isApiError(error, 422) || isStale(error)) throw error;
  const causes = error.causes.filter((cause) => IMMUTABLE.test(verdictOf(cause)));
  if (causes.length === 0) throw error;
  await checkCreatable(step);

  const changes = localChanges(step.manifest, live);
  const fields = causes.map(({ field = "" }) => field.replace(/^<nil>$/, "").replace(/\[\d+\]$/, ""));
  const lies = ({ path }: Change, field: string): boolean => formatPath(path).startsWith(field.replace(/IPs$/, "IP"));
  const unexplained = fields.filter((field) => !changes.some((change) => lies(change, field)));
  return [
    ...changes.map((change) => (fields.some((field) => lies(change, field)) ? { ...change, immutable: true } : change)),
    ...[...new Set(unexplained)].map((field) => ({
      path: field.split("."),
      before: "(its present value)",
      after: "(the manifest's)",
      immutable: true,
    })),
  ];
}

/** The server validates a creation before it finds that the name is taken. */
async function checkCreatable(step: Step): Promise<void> {
  await step.scene.client.create(step.resource, step.manifest, writeOptions(step, true)).catch((error) => {
    if (!isApiError(error)) throw error;
    // The object that exists holds its own ports, addresses and share of a quota.
    const isHeldByIt = /already allocated|exceeded quota/.test(error.message) && error.causes.length <= 1;
    if (error.reason !== "AlreadyExists" && !isHeldByIt) throw error;
  });
}
