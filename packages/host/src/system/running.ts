import { join } from "node:path";
import type { Context } from "@taskwright/core";
import type { HostServices } from "../services.ts";
import { type Finished, type ProgramOptions, runProgram } from "./program.ts";

type Host = Context<HostServices>;

/** Runs a program that acts on the running system, such as `systemctl`. Under another root, it refuses. */
export function runOnSystem(
  ctx: Host,
  [name = "", ...args]: readonly string[],
  options?: ProgramOptions,
): Promise<Finished> {
  const { isRunning, doubles, directory } = ctx.services.root;
  if (!isRunning) throw new Error(`${name} cannot act on ${directory}, which is not the running system`);
  return runProgram(ctx, [doubles === undefined ? name : join(doubles, name), ...args], options);
}

/** Tells the user what a root that is not running has to go without. */
export function reportLeft(ctx: Host, what: string): void {
  ctx.warn(`${what} is ${leftNotice(ctx)}`);
}

export function leftNotice(ctx: Host): string {
  return `left, since ${ctx.services.root.directory} is not the running system`;
}
