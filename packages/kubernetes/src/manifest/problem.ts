export interface Source {
  file: string;
  /** Counted from 1. */
  line: number;
}

/** Something wrong with the input. The message never holds a value from it, since that may be a secret. */
export interface ManifestProblem {
  file: string;
  line?: number;
  message: string;
}

export function formatProblem({ file, line, message }: ManifestProblem): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

export class ManifestError extends Error {
  override name = "ManifestError";
  readonly problems: readonly ManifestProblem[];

  constructor(problems: readonly ManifestProblem[]) {
    super(problems.map(formatProblem).join("\n"));
    this.problems = problems;
  }
}

/** Text that cannot be read. It has no `cause`: the parser's own error quotes the source. */
export class YamlError extends Error {
  override name = "YamlError";
  readonly reason: string;
  readonly line: number;

  constructor(reason: string, line: number) {
    super(`line ${line}: ${reason}`);
    this.reason = reason;
    this.line = line;
  }
}
