import { deepStrictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { findPrograms, type ScratchDirectory, scratchDirectory, type Toolset } from "@taskwright/testing";
import { Results, type Sample } from "./results.ts";

/** The benchmark runs as a bundle in test/bench/dist. */
export const ROOT = join(import.meta.dirname, "../../..");

export const tasks = (...args: string[]) => [process.execPath, join(ROOT, "packages/cli/bin/tasks.js"), ...args];
export const script = (name: string, ...args: string[]) => [
  process.execPath,
  join(ROOT, "test/bench/scripts", name),
  ...args,
];
export const programs = <Name extends string>(toolset: Toolset<Name>) =>
  findPrograms(toolset, { onProgress: console.error });

export interface Options {
  readonly rounds: number;
  readonly slowRounds: number;
  readonly kubePrometheus: string;
}

/** Where a command runs. */
export interface Site {
  readonly env?: Record<string, string>;
  readonly cwd?: string;
  /** What the service has counted so far. */
  meter?(): Promise<Pick<Sample, "requests" | "serverCpu">>;
}

/** One scenario's stopwatch, scratch directory and services. */
export class Bench {
  readonly results = new Results();
  readonly #services: AsyncDisposable[] = [];
  readonly #states = new Map<string, { tool: string; state: unknown }>();

  static async start(options: Options): Promise<Bench> {
    const { time } = await programs({ programs: ["time"], packages: ["time"] });
    return new Bench(options, await scratchDirectory(), time);
  }

  constructor(
    readonly options: Options,
    readonly scratch: ScratchDirectory,
    readonly gnuTime: string,
  ) {}

  /** Each tool takes its turn within a round, so that a drift in the machine's speed meets them all. */
  rounds(most = Infinity): { round: number; withSlow: boolean }[] {
    const { rounds, slowRounds } = this.options;
    return Array.from({ length: Math.min(rounds, most) }, (_, round) => ({ round, withSlow: round < slowRounds }));
  }

  /** Keeps a service until the scenario ends. */
  use<Service extends AsyncDisposable>(service: Service): Service {
    this.#services.push(service);
    return service;
  }

  /** Runs a whole process, which must succeed. Nothing but PATH is inherited: NODE_EXTRA_CA_CERTS alone slows Node. */
  async run(command: string[], site: Site = {}) {
    const { path } = this.scratch;
    const env = { PATH: process.env.PATH, HOME: path, TMPDIR: path, LANG: "C.UTF-8", ...site.env };
    const usage = join(path, "usage");
    const started = performance.now();
    const child = spawn(this.gnuTime, ["-f", "%M %U %S", "-o", usage, ...command], {
      env,
      cwd: site.cwd ?? path,
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    const seconds = (performance.now() - started) / 1000;
    if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code}:\n${(stdout + stderr).slice(-2000)}`);
    const [kilobytes, user, system] = (await readFile(usage, "utf8")).split(" ").map(Number);
    return { seconds, megabytes: kilobytes / 1024, cpu: user + system, stdout };
  }

  /** The same, on the record. It gives the output. */
  async time(work: string, tool: string, command: string[], site: Site = {}): Promise<string> {
    const before = await site.meter?.();
    const { stdout, ...sample } = await this.run(command, site);
    for (const [name, count] of Object.entries((await site.meter?.()) ?? {})) sample[name] = count - before[name];
    this.results.add(work, tool, sample);
    console.error(`  ${work}: ${tool} ${sample.seconds.toFixed(3)} s`);
    return stdout;
  }

  /** Throws unless every tool leaves the same state after this work. */
  sameState(work: string, tool: string, state: unknown): void {
    const first = this.#states.get(work) ?? { tool, state };
    this.#states.set(work, first);
    try {
      deepStrictEqual(state, first.state);
    } catch (error) {
      throw new Error(`${work}: ${tool} left another state than ${first.tool}\n${error.message.slice(0, 3000)}`);
    }
  }

  async stop(): Promise<void> {
    for (const service of [...this.#services.reverse(), this.scratch]) await service[Symbol.asyncDispose]();
  }
}
