import type { Context, DeletionMode, Setup } from "../context.ts";
import type { Outcome, Warning } from "../events.ts";
import type { Service } from "../service.ts";
import { dryrun, type Target } from "../target.ts";
import type { Task } from "../task.ts";
import type { Job } from "./job.ts";
import { nodesFor } from "./node.ts";
import { whyUntouched } from "./selection.ts";
import type { Session } from "./session.ts";

/** The `Context` that one job's steps see. */
export class JobContext implements Context<object> {
  declare readonly configName: string;
  declare readonly contextName: string;
  declare readonly dir: string;
  declare readonly env: Setup["env"];
  declare readonly out: string | undefined;
  declare readonly operation: Setup["operation"];
  declare readonly target: Target;
  declare readonly dryRun: boolean;
  declare readonly deletionMode: DeletionMode;
  declare readonly conceal: Setup["conceal"];
  declare readonly abort: Setup["abort"];
  declare readonly warn: Setup["warn"];
  declare readonly emit: Setup["emit"];

  readonly #job: Job;
  readonly #session: Session;

  constructor(job: Job, session: Session) {
    this.#job = job;
    this.#session = session;
    Object.assign(this, session.setup, session.run.rehearsing && { dryRun: true, target: dryrun });
    this.warn = (message) => session.run.journal.warn({ ...job.subject, message });
    this.emit = (name, data) => session.emit(name, data, job.subject);
  }

  get services(): object {
    return this.#session.services;
  }

  get tasks(): ReadonlyMap<string, Task> {
    return this.#session.tasks;
  }

  get allTasks(): readonly Task[] {
    return this.#session.run.sessions.flatMap(({ tasks }) => [...tasks.values()]);
  }

  get warnings(): readonly Warning[] {
    return this.#session.run.journal.warnings;
  }

  get signal(): AbortSignal {
    return this.#job.signal;
  }

  get attempt(): number {
    return this.#job.attempt;
  }

  resolve<Instance>(service: Service<Instance, object>): Instance {
    return this.#session.resolve(service as Service<Instance>);
  }

  mayWrite(key: string): boolean {
    const node = this.#session.nodes.get(key);
    return node !== undefined && !whyUntouched(node);
  }

  outcome(task: Task | string): Outcome | undefined {
    if (typeof task === "string") return this.#session.outcomes.get(task);
    const [node] = nodesFor(this.#session, task);
    return node?.session.outcomes.get(node.task.key);
  }

  wait<Value>(reason: string, pending: Promise<Value>): Promise<Value> {
    return this.#job.wait(reason, pending);
  }
}
