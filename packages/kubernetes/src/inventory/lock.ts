import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { annotation } from "../annotations.ts";
import type { KubernetesObject } from "../object.ts";

export const LOCK = "taskwright/lock";

/** In milliseconds: how often a holder renews, how long it trusts a renewal, and when others may take over. */
export const RENEW_EVERY = 3000;
export const TRUSTED_FOR = 8000;
export const EXPIRES_AFTER = 12_000;

/** The lock annotation. It sits on the inventory itself, so one conditional write both proves and uses it. */
export interface Lock {
  readonly run: string;
  readonly holder: string;
  readonly since: string;
  readonly renewed: string;
}

export function newLock(env: Readonly<Record<string, string | undefined>>): Omit<Lock, "renewed"> {
  const user = env.USER ?? env.USERNAME;
  const holder = `${user ? `${user}@` : ""}${hostname()} (pid ${process.pid})`;
  return { run: randomUUID(), holder, since: new Date().toISOString() };
}

/** A lock that cannot be read is still a lock, until it is seen not to change. */
export function lockOf(configMap: KubernetesObject | undefined): Partial<Lock> | undefined {
  const text = annotation(configMap, LOCK);
  try {
    return text ? Object(JSON.parse(text)) : undefined;
  } catch {
    return {};
  }
}

/**
 * Whether a lock that we have seen unchanged for `watched` milliseconds is dead. Its own timestamp can only shorten the
 * watch to just over the holder's trust, since the holder's clock may differ from ours.
 */
export function hasExpired({ renewed }: Partial<Lock>, watched: number): boolean {
  const looksOld = Date.now() - Date.parse(renewed ?? "") > EXPIRES_AFTER;
  return watched >= (looksOld ? TRUSTED_FOR + 1000 : EXPIRES_AFTER);
}
