import { type Change, z } from "@taskwright/core";
import { debtOf } from "../record/debts.ts";
import { argv, type Invocation, invocationFields, invoke, mayInvoke } from "../system/invocation.ts";
import { reportLeft } from "../system/running.ts";
import type { Host } from "./path-task.ts";
import { isPlain } from "./peek.ts";

export const onChange = z.union(
  [argv.transform((command): Invocation => ({ command })), z.strictObject(invocationFields)],
  "must be a list of arguments, or { command, env?, cwd?, anyRoot? }. No shell reads it",
);

/** The command as a line of the plan, if these changes or those of an earlier run call for it. */
export function diffOnChange(ctx: Host, key: string, planned: unknown, isChanged: boolean): Change[] {
  if (planned === undefined || !(isChanged || debtOf(ctx, key, "onChange").isOwed)) return [];
  const invocation = isPlain(planned) ? planned : { command: planned };
  if (mayInvoke(ctx, invocation)) return [{ path: ["onChange"], after: invocation.command }];
  reportLeft(ctx, "onChange");
  return [];
}

/** Makes a change, and then runs the command, which stays owed until it has succeeded. */
export async function withOnChange(
  ctx: Host,
  key: string,
  invocation: Invocation | undefined,
  change: () => Promise<void>,
): Promise<void> {
  if (!invocation || !mayInvoke(ctx, invocation)) return change();
  const debt = debtOf(ctx, key, "onChange");
  await debt.owe();
  await change();
  await invoke(ctx, invocation);
  await debt.settle();
}
