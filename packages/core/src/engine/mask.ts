import type { Change } from "../diff.ts";
import { isUnknown, MASKED } from "../values/placeholder.ts";
import { Secret } from "../values/ref.ts";
import type { Secrets } from "../values/secrets.ts";
import { mapLeaves, type Path, startsWith } from "../values/tree.ts";

/** Replaces each part of a value that is a secret or holds one. It returns the same value when there is none. */
export function maskLeaves(value: unknown, secrets: Secrets): unknown {
  return mapLeaves(value, (leaf) => (leaf instanceof Secret || secrets.appearIn(leaf) ? MASKED : leaf));
}

/** Masks data of any shape. Where a secret hides in a key or inside an instance, all of it goes. */
export function maskData(data: unknown, secrets: Secrets): unknown {
  const masked = maskLeaves(data, secrets);
  return secrets.hideIn(masked) ? MASKED : masked;
}

/** A change as it may be reported. `secretAt` gives the places in the spec that are secret. */
export function maskChange(change: Change, secretAt: readonly Path[], secrets: Secrets): Change {
  const { path, before, after } = change;
  const hide = (value: unknown): unknown => (value === undefined || isUnknown(value) ? value : MASKED);
  if (change.secret || secretAt.some((place) => startsWith(path, place))) {
    return { ...change, before: hide(before), after: hide(after), secret: true };
  }

  const inside = secretAt.filter((place) => startsWith(place, path)).map((place) => place.slice(path.length));
  const shown = maskLeaves(
    inside.length === 0
      ? after
      : mapLeaves(after, (leaf, at) => (inside.some((place) => startsWith(at, place)) ? hide(leaf) : leaf)),
    secrets,
  );
  // Where the new value holds a secret, the old one is likely to hold an earlier secret that the run has never seen.
  if (shown !== after || inside.length > 0) return { ...change, before: hide(before), after: shown };
  const was = maskLeaves(before, secrets);
  return was === before ? change : { ...change, before: was };
}
