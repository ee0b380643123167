import { allowsWrites, type Lifecycle, parseLifecycle } from "../lifecycle.ts";
import type { RunOptions } from "../options.ts";
import { didYouMean } from "../suggest.ts";
import type { Session } from "./session.ts";

interface Named {
  readonly type: string;
  readonly name: string;
}

const IN_CONTEXT = /^([^/:]+):(.+)$/s;

class Selector {
  readonly flag: string;
  readonly text: string;
  /** It has matched something. */
  used = false;
  readonly #context: string | undefined;
  readonly #pattern: string;

  constructor(flag: string, text: string) {
    const [, context, rest = text] = IN_CONTEXT.exec(text) ?? [];
    this.flag = flag;
    this.text = text;
    this.#context = context;
    this.#pattern = rest;
  }

  matches(context: string, { type, name }: Named): boolean {
    if (this.#context !== undefined && this.#context !== context) return false;
    // `Certificate.cert-manager.io` answers to `Certificate` too, and `File//etc/motd` to `File/etc/motd`.
    const types = [type, type.replace(/\..*/, "")];
    const spellings = this.text.includes("/")
      ? types.flatMap((each) => [`${each}/${name}`, name.startsWith("/") && each + name])
      : [...types, context];
    const matches = spellings.some((spelling) => spelling && matchesGlob(this.#pattern, spelling));
    this.used ||= matches;
    return matches;
  }
}

/** `*` stands for anything. A regular expression would take exponential time over many of them. */
function matchesGlob(pattern: string, text: string): boolean {
  const [first = "", ...pieces] = pattern.split("*");
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of pieces) {
    at = text.indexOf(piece, at);
    if (at === -1) return false;
    at += piece.length;
  }
  return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
}

/** Whether `--only` could choose anything in a context. If not, the run need not even reach its system. */
export function mayChoose(only: RunOptions["only"], context: string, contexts: readonly { name: string }[]): boolean {
  const isElsewhere = (text: string): boolean => {
    const named = IN_CONTEXT.exec(text)?.[1] ?? text;
    return named !== context && contexts.some(({ name }) => name === named);
  };
  return !only?.length || !only.every(isElsewhere);
}

/** What the run's options say about one task, or one owned thing. */
export interface Treatment {
  readonly lifecycle: Lifecycle;
  readonly leftOutBy: string | undefined;
  readonly mayReplace: boolean;
}

/** Why the run may not write or delete something, if it may not. */
export function whyUntouched({ leftOutBy, lifecycle }: Treatment): string | undefined {
  if (leftOutBy) return `left out by ${leftOutBy}`;
  return allowsWrites(lifecycle) ? undefined : `its lifecycle is ${lifecycle}`;
}

/** The run's `only`, `replace`, phase and lifecycle overrides. */
export class Selection {
  readonly #phase: string | undefined;
  /** What selectors have been tried on, for suggestions. */
  readonly #names = new Set<string>();
  readonly #only: Selector[];
  readonly #replace: Selector[];
  /** From the least specific to the most. */
  readonly #overrides: { selector: Selector; lifecycle: Lifecycle }[];

  constructor({ only = [], replace = [], lifecycleOverrides = {}, phase }: RunOptions) {
    const specificity = (text: string): number => (text.includes("/") ? 2 : 0) + (text.includes("*") ? 0 : 1);
    this.#phase = phase;
    this.#only = only.map((text) => new Selector("--only", text));
    this.#replace = replace.map((text) => new Selector("--replace", text));
    this.#overrides = Object.entries(lifecycleOverrides)
      .sort(([a], [b]) => specificity(a) - specificity(b))
      .map(([text, name]) => ({
        selector: new Selector("--lifecycle-overrides", text),
        lifecycle: parseLifecycle(name),
      }));
  }

  treat(session: Session, thing: Named, declared: Lifecycle = "Sync"): Treatment {
    if (this.#only.length + this.#replace.length + this.#overrides.length > 0) {
      this.#names.add(session.name).add(thing.type).add(`${thing.type}/${thing.name}`);
    }
    // Every selector is tried, so that each one learns whether it matches anything.
    const anyOf = (selectors: Selector[]): boolean =>
      selectors.filter((each) => each.matches(session.name, thing)).length > 0;
    const override = this.#overrides.filter(({ selector }) => selector.matches(session.name, thing)).at(-1);
    const phase =
      this.#phase === undefined || session.leftOutBy ? undefined : session.declared.definition.phases?.[this.#phase];
    const preset = declared === "Ignore" ? undefined : phase?.(thing, session.run.dryRun);
    const isChosen = this.#only.length === 0 || anyOf(this.#only);
    return {
      lifecycle: override?.lifecycle ?? preset ?? declared,
      leftOutBy: session.leftOutBy ?? (isChosen ? undefined : "--only"),
      mayReplace: anyOf(this.#replace),
    };
  }

  /** An error for each selector that has matched nothing so far. A context's name is no typo, even if it is empty. */
  unmatched(contexts: readonly { name: string }[]): Error[] {
    return [...this.#only, ...this.#replace, ...this.#overrides.map(({ selector }) => selector)]
      .filter(({ used, text }) => !used && !contexts.some(({ name }) => name === text))
      .map(({ flag, text }) => new Error(`${flag} ${text} matches no task${didYouMean(text, this.#names)}`));
  }
}
