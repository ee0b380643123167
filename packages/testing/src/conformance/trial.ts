import { randomUUID } from "node:crypto";
import { destroy, type Outcome, type RunOptions, type RunResult, run, secret, type Task } from "@taskwright/core";
import { difference, inFull, type Listing, listingOf } from "./listing.ts";
import type { LostReply } from "./lost-reply.ts";
import type { AnyOptions, Applied } from "./options.ts";
import { printedDuring } from "./printed.ts";

/** One run, with what it reported and what it did to the live system. */
export interface Step {
  /** Names it in a report, as in "the dry run of sample 2". */
  readonly label: string;
  readonly result: RunResult;
  /** How the task under test ended. */
  readonly outcome: Outcome | undefined;
  readonly before: Listing;
  readonly after: Listing;
  /** The difference between the two, which is empty when nothing changed. */
  readonly wrote: string;
  /** All that a user could have seen of it, by place. */
  readonly shown: readonly (readonly [place: string, text: string])[];
}

interface StepOptions extends RunOptions {
  readonly operation?: typeof run;
  readonly configName?: string;
  readonly lostReply?: LostReply;
}

/** No real config has this name, so nothing is its own yet. */
const freshName = (): string => `conformance-${randomUUID().slice(0, 8)}`;

/** Runs a task type's samples, and keeps the evidence for the checks. */
export class Trial {
  readonly options: AnyOptions;
  readonly steps: Step[] = [];
  /** The secrets that only an apply could tell. */
  readonly learned: unknown[] = [];
  /** A task for each sample. */
  readonly tasks: readonly [Task, ...Task[]];
  /** The sample that was last applied. */
  current: Task;
  applied: Applied<Record<string, unknown>>;
  /** The things that were there before the first sample. */
  baseline: Listing = [];
  /** Off until `owned` is known to list nothing of other people's. */
  mayDelete = false;

  readonly #declare: (name: string, spec: unknown) => Task;
  readonly #configName = freshName();
  #latest: Listing | undefined;

  constructor(declare: (name: string, spec: unknown) => Task, options: AnyOptions) {
    this.#declare = declare;
    this.options = options;
    this.tasks = this.samplesNamed(options.name ?? "sample");
    this.current = this.tasks[0];
    this.applied = { name: this.current.name, outputs: {} };
  }

  samplesNamed(name: string): [Task, ...Task[]] {
    return this.options.samples.map((sample) => this.#declare(name, sample)) as [Task, ...Task[]];
  }

  async list(): Promise<Listing> {
    this.#latest = listingOf(await this.options.list());
    return this.#latest;
  }

  plan(what: string, task?: Task, options?: StepOptions): Promise<Step> {
    return this.#step(`the dry run ${what}`, task, { ...options, target: "dryrun" });
  }

  async apply(what: string, task?: Task, options?: StepOptions): Promise<Step> {
    const step = await this.#step(`the apply ${what}`, task, { ...options, target: "direct" });
    if (!task || !step.result.ok) return step;
    this.current = task;
    this.applied = { name: task.name, outputs: { ...step.result.outputs(task) } };
    const named = [...((await this.options.secrets?.(this.applied)) ?? [])];
    this.learned.push(this.applied.outputs, named.map(secret));
    return step;
  }

  /** Previews the destroy of a config that has made nothing, and allows deletions only if that finds nothing. */
  async testOwnership(): Promise<Step> {
    const options = { operation: destroy, configName: freshName() };
    const step = await this.plan("of another config's destroy", this.current, options);
    this.mayDelete = step.result.ok && !step.result.changed;
    return step;
  }

  async #step(label: string, task: Task | undefined, options: StepOptions): Promise<Step> {
    const { operation = run, configName = this.#configName, lostReply, ...runOptions } = options;
    const { context, dir, env, timeout = 30_000 } = this.options;
    const declared = [context(task ? [task] : [])].flat();
    const contexts = lostReply && task ? declared.map((each) => lostReply.inject(each, task)) : declared;
    const deletionMode = this.mayDelete ? "immediate" : "ignore";
    const before = this.#latest ?? (await this.list());

    const shown: [string, string][] = [];
    let result!: RunResult;
    const printed = await printedDuring(async () => {
      const config = { name: configName, contexts, dir };
      const running = operation(config, { env, deletionMode, maxTaskDuration: timeout, ...runOptions });
      for await (const event of running) shown.push([`its ${event.type} event`, inFull(event)]);
      result = await running;
    });
    const errors = [...result.errors, ...result.outcomes.flatMap(({ error }) => error ?? [])];
    shown.push(["an error", inFull(errors)], ["the console", printed]);

    const after = await this.list();
    const outcome = task && result.outcome(task);
    const step = { label, result, outcome, before, after, wrote: difference(before, after), shown };
    this.steps.push(step);
    return step;
  }
}
