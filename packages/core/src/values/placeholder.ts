import { inspect } from "node:util";
import { brand } from "../brand.ts";

/** Stands where a value cannot be shown. It prints and serialises as its label. */
export class Placeholder {
  readonly label: string;

  constructor(label: string) {
    this.label = label;
  }

  toString(): string {
    return this.label;
  }

  toJSON(): string {
    return this.label;
  }

  [inspect.custom](): string {
    return this.label;
  }
}
brand(Placeholder, "Placeholder");

/** An output that does not exist yet. Test for it with {@link isUnknown}. */
export const UNKNOWN: Placeholder = new Placeholder("(known after apply)");

/** A secret, in events and results. */
export const MASKED: Placeholder = new Placeholder("(secret)");

export function isUnknown(value: unknown): value is Placeholder {
  return value instanceof Placeholder && value.label === UNKNOWN.label;
}
