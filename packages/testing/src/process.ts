import { spawn } from "node:child_process";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ProcessOptions {
  /** The whole environment of the program. Default: this process's. */
  readonly env?: Environment;
  readonly cwd?: string;
  /** Written to the program's standard input. */
  readonly input?: string;
}

export interface ProcessResult {
  /** `null` when a signal ended the program. */
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** A program ended with an error, or a server ended or timed out before it was ready. */
export class ProcessFailed extends Error {
  override readonly name = "ProcessFailed";
  readonly result: ProcessResult;

  constructor(what: string, result: ProcessResult) {
    const lastLines = (result.stderr.trim() || result.stdout.trim()).split("\n").slice(-20);
    super([`${what}:`, ...lastLines].join("\n"));
    this.result = result;
  }
}

export interface RunningProcess extends AsyncDisposable {
  readonly exited: Promise<ProcessResult>;
  /** Polls until `check` holds; a check that throws means "not yet". Fails as soon as the program ends. */
  waitUntil(check: () => Promise<boolean>, options?: { readonly timeoutMs?: number }): Promise<void>;
  /** Kills the program and everything it started. */
  stop(): Promise<void>;
}

// The kernel closes descriptor 3 however we end, SIGKILL included, and the subshell then kills the process group.
const TETHER = '(read _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@" 3<&-';
const SERVER_LOG_CHARACTERS = 64 * 1024;

/** Starts a server that cannot outlive this process. Only the end of its output is kept. */
export function startProcess(program: string, args: readonly string[], options: ProcessOptions = {}): RunningProcess {
  return launch(program, args, options, (log) => log.slice(-SERVER_LOG_CHARACTERS));
}

export interface RunOptions extends ProcessOptions {
  /** Return the result of a failed program, where the default is to throw `ProcessFailed`. */
  readonly allowFailure?: boolean;
}

/** Runs a program to its end. It cannot outlive this process. */
export async function runProcess(
  program: string,
  args: readonly string[],
  options: RunOptions = {},
): Promise<ProcessResult> {
  const result = await launch(program, args, options, (output) => output).exited;
  if (result.exitCode === 0 || options.allowFailure) return result;
  throw new ProcessFailed(`${[basename(program), ...args].join(" ")} failed`, result);
}

function launch(
  program: string,
  args: readonly string[],
  { env, cwd, input }: ProcessOptions,
  keep: (output: string) => string,
): RunningProcess {
  const child = spawn("/bin/sh", ["-c", TETHER, "sh", program, ...args], {
    env,
    cwd,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] = keep(output[stream] + text);
    });
  }
  // A program may end without reading its input.
  child.stdin.on("error", () => {}).end(input);

  const cutTether = () => child.stdio[3]?.destroy();
  let result: ProcessResult | undefined;
  const exited = new Promise<ProcessResult>((resolve) => {
    child.on("error", (error) => {
      output.stderr += error.message;
    });
    child.on("exit", cutTether).on("close", (exitCode) => {
      result = { exitCode, ...output };
      resolve(result);
    });
  });
  const stop = async () => {
    cutTether();
    await exited;
  };

  return {
    exited,
    stop,
    [Symbol.asyncDispose]: stop,
    async waitUntil(check, { timeoutMs = 120_000 } = {}) {
      const deadline = Date.now() + timeoutMs;
      while (!(await check().catch(() => false))) {
        if (result) throw new ProcessFailed(`${basename(program)} ended before it was ready`, result);
        if (Date.now() > deadline) {
          throw new ProcessFailed(`${basename(program)} was not ready in time`, { exitCode: null, ...output });
        }
        await sleep(50);
      }
    },
  };
}
