export const CHECKS = {
  dryRun: "a dry run writes nothing",
  apply: "an apply converges",
  update: "an update converges",
  drift: "drift is seen and repaired",
  retry: "a retry creates no duplicate",
  delete: "delete removes it",
  secrets: "secrets stay masked",
} as const;

export type Check = keyof typeof CHECKS;

export interface CheckResult {
  readonly check: Check;
  /** `unchecked` could not be made, and `waived` could not be made for a reason that the caller gave. */
  readonly status: "passed" | "failed" | "unchecked" | "waived";
  /** What went wrong, or why the check was not made. */
  readonly seen?: string;
  /** The likely cause of a failure, or what would let the check be made. */
  readonly cause?: string;
}

export interface ConformanceReport {
  readonly type: string;
  readonly results: readonly CheckResult[];
}

/** A check failed, or could not be made and was not waived. */
export class NotConforming extends Error {
  override readonly name = "NotConforming";
  declare readonly report: ConformanceReport;

  constructor(report: ConformanceReport) {
    super(formatReport(report));
    Object.defineProperty(this, "report", { value: report });
  }

  /** Test runners print an error's properties, and the message already says it all. */
  toJSON(): object {
    return { name: this.name, message: this.message, stack: this.stack };
  }
}

export function formatReport({ type, results }: ConformanceReport): string {
  const named = (status: CheckResult["status"], verb: string): string[] => {
    const checks = results.filter((result) => result.status === status).map(({ check }) => check);
    return checks.length > 0 ? [`${verb} ${checks.join(", ")}`] : [];
  };
  const problems = [...named("failed", "fails"), ...named("unchecked", "was not checked for")];
  return [`${type} ${problems.join(", and ") || "conforms"}`, ...results.flatMap(linesOf)].join("\n");
}

function linesOf({ check, status, seen, cause }: CheckResult): string[] {
  const failed = status === "failed";
  const detail = (label: string, text?: string): string[] =>
    text ? [`${label}: ${text}`.replace(/^/gm, " ".repeat(14))] : [];
  return [
    `  ${(failed ? "FAILED" : status).padEnd(9)} ${check}: ${CHECKS[check]}`,
    ...detail(failed ? "seen" : "why", seen),
    ...detail(failed ? "likely cause" : "to check it", cause),
  ];
}
