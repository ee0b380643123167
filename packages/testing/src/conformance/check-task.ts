import { destroy, didYouMean, type Task } from "@taskwright/core";
import { checkApply } from "./checks/apply.ts";
import { checkDelete } from "./checks/delete.ts";
import { checkDrift } from "./checks/drift.ts";
import { checkDryRun } from "./checks/dry-run.ts";
import { checkRetry } from "./checks/retry.ts";
import { checkSecrets } from "./checks/secrets.ts";
import { checkUpdate } from "./checks/update.ts";
import { troubleIn } from "./expect.ts";
import { Finding } from "./finding.ts";
import type { AnyOptions, ConformanceOptions } from "./options.ts";
import { CHECKS, type Check, type CheckResult, type ConformanceReport, NotConforming } from "./report.ts";
import { Trial } from "./trial.ts";

const NAMES = Object.keys(CHECKS) as Check[];

/**
 * Checks a task type against a live system, which it writes to. It throws `NotConforming` when a check fails, or cannot
 * be made and is not waived.
 * @example test("Queue conforms", () => checkTask(Queue, { context, samples, list, drift }));
 */
export async function checkTask<T, Spec, Outputs>(
  type: (name: string, spec: Spec) => Task<T, Outputs>,
  options: ConformanceOptions<NoInfer<T>, NoInfer<Exclude<Spec, undefined>>, NoInfer<Outputs>>,
): Promise<ConformanceReport> {
  checkOptions(options as AnyOptions);
  const trial = new Trial(type as (name: string, spec: unknown) => Task, options as AnyOptions);
  const results = await runChecks(trial);
  const report = { type: trial.current.type, results: NAMES.map((check) => results.get(check) as CheckResult) };
  if (report.results.some(({ status }) => status === "failed" || status === "unchecked"))
    throw new NotConforming(report);
  return report;
}

async function runChecks(trial: Trial): Promise<Map<Check, CheckResult>> {
  const results = new Map<Check, CheckResult>();
  const passed = (check: Check): boolean => results.get(check)?.status === "passed";
  const make = async (check: Check, work: (trial: Trial) => unknown, needs?: Check): Promise<void> => {
    const blocked = { check, status: "unchecked", seen: `it needs the ${needs} check to pass` } as const;
    results.set(check, needs && !passed(needs) ? blocked : await resultOf(trial, check, work));
  };

  await trial.testOwnership();
  try {
    const prepared = await trial.apply("of the context alone");
    if (!prepared.result.ok)
      throw new Error(`the context fails even without ${trial.current.key}: ${troubleIn(prepared)}`);
    trial.baseline = prepared.after;

    await make("apply", checkApply);
    await make("update", checkUpdate, "apply");
    await make("drift", checkDrift, "apply");
    await make("delete", checkDelete, "apply");
    await make("retry", () => checkRetry(trial, passed("delete")), "apply");
  } finally {
    // After a failure, the delete check may not have looked at what `owned` lists by now.
    if (trial.mayDelete && !passed("delete")) await trial.testOwnership();
    if (trial.mayDelete) await trial.apply("of the final destroy", undefined, { operation: destroy });
  }
  await make("dryRun", checkDryRun);
  await make("secrets", checkSecrets);
  return results;
}

async function resultOf(trial: Trial, check: Check, work: (trial: Trial) => unknown): Promise<CheckResult> {
  try {
    await work(trial);
    return { check, status: "passed" };
  } catch (error) {
    if (!(error instanceof Finding)) throw error;
    const waiver = error.status === "unchecked" && trial.options.waive?.[check];
    if (waiver) return { check, status: "waived", seen: waiver };
    const waive = error.status === "unchecked" && error.hint ? `, or say why not in waive: { ${check}: "…" }` : "";
    return { check, status: error.status, seen: error.message, cause: error.hint && error.hint + waive };
  }
}

function checkOptions({ context, list, samples, waive = {} }: AnyOptions): void {
  if (typeof context !== "function") throw new TypeError("checkTask needs context, as in (tasks) => dns({}, tasks)");
  if (typeof list !== "function") throw new TypeError("checkTask needs list, a function that reads the live system");
  if (!Array.isArray(samples) || samples.length === 0) throw new TypeError("checkTask needs samples, a list of specs");
  const unknown = Object.keys(waive).find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new TypeError(`waive names no check: "${unknown}"${didYouMean(unknown, NAMES)}`);
}
