import { resolve } from "node:path";
import type { Setup } from "../context.ts";
import type { DeclaredContext, OwnedThing } from "../define-context.ts";
import { errorAt } from "../errors.ts";
import type { Outcome, Subject } from "../events.ts";
import type { Service } from "../service.ts";
import { dryrun, type Target } from "../target.ts";
import type { Task } from "../task.ts";
import type { AnyDefinition } from "../task-definition.ts";
import { maskData } from "./mask.ts";
import type { Node } from "./node.ts";
import { mayChoose } from "./selection.ts";
import { Services } from "./services.ts";
import type { RunState } from "./state.ts";

/** One context during one run. */
export class Session {
  readonly run: RunState;
  readonly name: string;
  readonly declared: DeclaredContext;
  readonly target: Target;
  /** Why the run does not work on this context, if it does not. */
  readonly leftOutBy: string | undefined;
  readonly setup: Setup;
  readonly tasks: Map<string, Task> = new Map();
  readonly nodes: Map<string, Node> = new Map();
  /** The nodes that stand for a task or a task source of the config. */
  readonly nodesOf: Map<object, Node[]> = new Map();
  readonly types: Map<string, AnyDefinition> = new Map();
  readonly outcomes: Map<string, Outcome> = new Map();
  /** Renamed tasks, by their former keys. */
  readonly renamed: Map<string, Node> = new Map();
  owned: Map<string, OwnedThing> = new Map();
  /** A type whose things we were not allowed to list. */
  unlisted: string | undefined;

  readonly #container: Services;
  #services: object | undefined;

  constructor(run: RunState, declared: DeclaredContext) {
    const { definition, options } = declared;
    const { phase } = run.options;
    const targets = targetsOf(declared);
    const chosen = run.targetName === "direct" ? targets[0] : targets.find(({ name }) => name === run.targetName);

    this.run = run;
    this.name = declared.name;
    this.declared = declared;
    if (!chosen && !run.dryRun) this.leftOutBy = "--target";
    else if (phase !== undefined && !Object.hasOwn(definition.phases ?? {}, phase)) this.leftOutBy = "--phase";
    else if (!mayChoose(run.options.only, this.name, run.config.contexts)) this.leftOutBy = "--only";
    this.target = chosen && !this.leftOutBy ? chosen : dryrun;
    this.#container = new Services(run.services);
    for (const type of [...(definition.types ?? []), ...(options.types ?? [])])
      this.types.set(type.type, type.definition);

    const deletes = this.target.live && !this.leftOutBy;
    this.setup = {
      configName: run.config.name,
      contextName: this.name,
      dir: resolve(run.config.dir ?? "."),
      env: run.options.env ?? process.env,
      out: run.options.out,
      operation: run.operation,
      target: this.target,
      dryRun: this.target === dryrun,
      deletionMode: !deletes
        ? "ignore"
        : run.operation === "destroy"
          ? "all"
          : (run.options.deletionMode ?? "immediate"),
      warn: (message) => run.journal.warn({ context: this.name, message }),
      emit: (name, data) => this.emit(name, data),
      conceal: (value) => run.journal.secrets.add(value),
      abort: (error) => run.abort(errorAt(this.name, error)),
    };
  }

  /** The context's `T`: a getter for each service. */
  get services(): object {
    if (this.#services) return this.#services;
    const { definition, options } = this.declared;
    const services = { ...options.services };
    const factories = definition.services(options, this.setup) as Record<string, (services: object) => unknown>;
    for (const [name, create] of Object.entries(factories)) {
      const get = (): unknown => this.#container.resolve(name, () => create(services));
      if (!(name in services)) Object.defineProperty(services, name, { get, enumerable: true });
    }
    this.#services = services;
    return services;
  }

  resolve<Instance>({ token, scope, create }: Service<Instance>): Instance {
    const container = scope === "run" ? this.run.services : this.#container;
    return container.resolve(token, () => create(this.setup, this.services));
  }

  emit(name: string, data: unknown, subject?: Partial<Subject>): void {
    const { journal } = this.run;
    journal.emit({ type: "custom", context: this.name, ...subject, name, data: maskData(data, journal.secrets) });
  }

  /** Reports how a task or a deletion ended. */
  end(outcome: Outcome): Outcome {
    const reported = this.run.journal.end(outcome);
    if (outcome.part === undefined) this.outcomes.set(outcome.key, reported);
    return reported;
  }

  typeNamed(type: string): AnyDefinition | undefined {
    return this.types.get(type) ?? this.declared.definition.typeNamed?.(type)?.definition;
  }
}

export function targetsOf({ definition, options }: DeclaredContext): Target[] {
  return [...definition.targets, ...(options.targets ?? [])];
}
