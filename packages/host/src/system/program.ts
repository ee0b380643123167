import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Context } from "@taskwright/core";
import { hasCode } from "../errors.ts";

const LONGEST_OUTPUT = 32 * 1024 * 1024;
const LONGEST_TAIL = 4096;
/** How long a program gets to end after SIGTERM. */
const GRACE = 3000;
/** How long output may follow the exit. A daemon that the program started can hold the pipes open for good. */
const LINGER = 500;

type Caller = Pick<Context<unknown>, "env" | "signal" | "dir">;

export interface ProgramOptions {
  /** Added to the run's environment. The program is still looked up on the run's `PATH`. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Its standard input, which is the place for secrets. */
  readonly input?: string | undefined;
  /** The default is the config's directory. */
  readonly cwd?: string | undefined;
  /** The exit statuses that are not a failure. The default is `[0]`. */
  readonly accept?: readonly number[] | "any";
  /** Keeps its standard output, which otherwise only explains a failure. The default is `true`. */
  readonly capture?: boolean;
}

export interface Finished {
  readonly status: number;
  readonly stdout: string;
  /** The last lines of both streams. */
  readonly tail: string;
}

/** Where a program is on the run's `PATH`. Relative entries are ignored. */
export function findProgram({ env }: Pick<Caller, "env">, name: string): string | undefined {
  const directories = (env.PATH ?? "").split(":").filter(isAbsolute);
  return directories.map((directory) => join(directory, name)).find(isExecutable);
}

/** Runs a program with no shell. A name with a slash is a path, and any other is looked up. */
export async function runProgram(
  ctx: Caller,
  [name = "", ...args]: readonly string[],
  { env, input, cwd = ctx.dir, accept = [0], capture = true }: ProgramOptions = {},
): Promise<Finished> {
  const program = name.includes("/") ? name : findProgram(ctx, name);
  if (!program) throw Object.assign(new Error(`the program ${name} is not on PATH`), { code: "ENOENT" });
  ctx.signal.throwIfAborted();
  // In a group of its own, a Ctrl-C does not cut it short, and a deadline ends its children too.
  const child = spawn(program, args, { cwd, env: { ...ctx.env, ...env }, detached: true });

  const signalGroup = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(-child.pid, signal);
    } catch (error) {
      if (!hasCode(error, "ESRCH", "EPERM")) throw error;
    }
  };
  let linger: NodeJS.Timeout | undefined;
  const stop = (): void => {
    signalGroup("SIGTERM");
    setTimeout(signalGroup, GRACE, "SIGKILL").unref();
  };
  ctx.signal.addEventListener("abort", stop);

  let stdout = "";
  let recent = "";
  const keep = (text: string): void => {
    recent = (recent + text).slice(-LONGEST_TAIL - 1);
  };
  child.stderr.setEncoding("utf8").on("data", keep);
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    keep(text);
    if (capture && stdout.length <= LONGEST_OUTPUT) stdout += text;
  });
  // It need not read its input.
  child.stdin.on("error", () => {}).end(input);

  try {
    await new Promise((resolve, reject) => {
      child.on("error", ({ code }: NodeJS.ErrnoException) =>
        // The original error lists the arguments, which may be secret.
        reject(Object.assign(new Error(`cannot run ${name} in ${cwd}: ${code}`), { code })),
      );
      child.on("close", resolve).on("exit", () => {
        linger = setTimeout(() => setImmediate(resolve), LINGER);
      });
    });
  } finally {
    ctx.signal.removeEventListener("abort", stop);
    clearTimeout(linger);
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
  ctx.signal.throwIfAborted();

  // Half of a secret would not be recognised and masked, so a line that was cut is dropped.
  const tail = (recent.length > LONGEST_TAIL ? recent.replace(/^[^\n]*/, "…") : recent).trim();
  const status = child.exitCode;
  if (status === null || (accept !== "any" && !accept.includes(status))) {
    const how = status === null ? `was ended by ${child.signalCode}` : `exited with status ${status}`;
    throw new Error(`${name} ${how}${tail && `:\n${tail}`}`);
  }
  if (stdout.length > LONGEST_OUTPUT) throw new Error(`${name} printed more than ${LONGEST_OUTPUT} characters`);
  return { status, stdout, tail };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
