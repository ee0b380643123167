import { type Context, z } from "@taskwright/core";
import type { HostServices } from "../services.ts";
import { type Finished, type ProgramOptions, runProgram } from "./program.ts";

type Host = Context<HostServices>;

const word = z.string().regex(/^[^\0]*$/, "cannot hold a NUL character");

export const argv = z
  .array(word, 'must be a list of arguments, such as ["sh", "-c", "…"]. No shell reads it')
  .refine(([program]) => Boolean(program), "must start with a program");

export const invocationFields = {
  /** The program and its arguments. */
  command: argv,
  /** Added to the run's environment. */
  env: z.record(z.string().regex(/^[^=\0]+$/), word).optional(),
  /** The working directory, inside the root. The default is the root. */
  cwd: word.startsWith("/").optional(),
  /** Runs it under another root too. It is not confined, so it must keep to `$TASKWRIGHT_ROOT` by itself. */
  anyRoot: z.boolean().optional(),
};

/** A command of the user's. */
export type Invocation = z.output<z.ZodObject<typeof invocationFields>>;

export function mayInvoke({ services: { root } }: Host, { anyRoot }: Pick<Invocation, "anyRoot">): boolean {
  return root.isRunning || anyRoot === true;
}

export function invoke(ctx: Host, { command, env, cwd }: Invocation, options?: ProgramOptions): Promise<Finished> {
  const { root } = ctx.services;
  return runProgram(ctx, command, {
    ...options,
    capture: false,
    cwd: root.locate(cwd ?? "/").hostPath,
    env: { ...env, TASKWRIGHT_ROOT: root.directory },
  });
}
