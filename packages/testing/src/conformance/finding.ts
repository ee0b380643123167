/** Ends a check that did not pass. */
export class Finding extends Error {
  readonly status: "failed" | "unchecked";
  readonly hint: string | undefined;

  constructor(status: "failed" | "unchecked", seen: string, hint?: string) {
    super(seen);
    this.status = status;
    this.hint = hint;
  }
}

export function fail(seen: string, likelyCause: string): never {
  throw new Finding("failed", seen, likelyCause);
}

export function cannotCheck(why: string, remedy?: string): never {
  throw new Finding("unchecked", why, remedy);
}
