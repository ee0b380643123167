import { type Config, defineConfig } from "../config.ts";
import { Cancelled } from "../errors.ts";
import { checkOptions, type InspectOptions, type RunOptions } from "../options.ts";
import type { Run, RunResult } from "../result.ts";
import { didYouMean } from "../suggest.ts";
import type { Task } from "../task.ts";
import { isUnknown } from "../values/placeholder.ts";
import { applyTasks } from "./apply.ts";
import { runDeletions } from "./deletions.ts";
import { expand } from "./expand.ts";
import { buildGraph } from "./graph.ts";
import { type Node, nodesFor } from "./node.ts";
import { checkScopes, listOwned } from "./owned.ts";
import { Selection } from "./selection.ts";
import { Session, targetsOf } from "./session.ts";
import { RunState } from "./state.ts";
import { flatten, runStep, throwAll } from "./steps.ts";

/**
 * Brings the live systems in line with a config or, by default, shows what that would change.
 * @example const result = await run(config, { target: "direct" });
 */
export function run(config: Config, options: RunOptions = {}): Run {
  return start(new RunState(config, options, "apply"));
}

/** Deletes all that a config owns or, by default, shows what that would delete. */
export function destroy(config: Config, options: RunOptions = {}): Run {
  return start(new RunState(config, options, "destroy"));
}

/**
 * Checks a config and gives its graph, without planning anything. With `outputs`, it also reads the outputs that the
 * chosen tasks have now. It never writes.
 */
export function inspect(config: Config, { outputs, ...options }: InspectOptions = {}): Run {
  const state = new RunState(config, { ...options, target: "dryrun", deletionMode: "ignore" }, "apply");
  state.inspecting = outputs ? "outputs" : "graph";
  return start(state);
}

function start(state: RunState): Run {
  return Object.assign(execute(state), { [Symbol.asyncIterator]: () => state.journal[Symbol.asyncIterator]() });
}

async function execute(state: RunState): Promise<RunResult> {
  const { journal, options } = state;
  const opened: Session[] = [];
  const cancel = (): void => state.cancel();
  const fail = (thrown: unknown): void => {
    for (const error of flatten(thrown)) if (!(error instanceof Cancelled && state.stopped)) journal.fail(error);
  };

  options.signal?.addEventListener("abort", cancel);
  if (options.signal?.aborted) cancel();
  try {
    const selection = await check(state);
    // One at a time, so that two runs take their locks in the same order.
    for (const session of state.sessions.filter(({ setup }) => !setup.dryRun && setup.target.live)) {
      await runStep(session, (ctx, job) => job.write(() => session.declared.definition.open?.(ctx)));
      opened.push(session);
    }
    await listOwned(state.sessions, selection);
    if (state.operation === "apply" && state.inspecting !== "graph") await applyTasks(state);
    await runDeletions(state, selection);
    if (journal.clean && !state.stopped) await finishTargets(state);
  } catch (error) {
    fail(error);
  }
  for (const session of opened.reverse()) {
    await runStep(session, (ctx) => session.declared.definition.close?.(ctx), { essential: true }).catch(fail);
  }
  await state.services.dispose(fail);
  options.signal?.removeEventListener("abort", cancel);

  journal.emit({ type: "summary", ...journal.summary });
  return resultOf(state);
}

/** Everything that can refuse a run before its first write. */
async function check(state: RunState): Promise<Selection> {
  const { contexts } = defineConfig(state.config);
  const targets = contexts.flatMap(targetsOf).filter(({ live }) => live || state.operation === "apply");
  checkOptions(state.options);
  checkChoice("target", state.targetName, ["dryrun", "direct", ...targets.map(({ name }) => name)]);
  checkChoice(
    "phase",
    state.options.phase,
    contexts.flatMap(({ definition }) => Object.keys(definition.phases ?? {})),
  );

  const selection = new Selection(state.options);
  state.sessions = contexts.map((context) => new Session(state, context));
  state.nodes = buildGraph(await expand(state.sessions), selection);
  await checkScopes(state.sessions);
  // A selector may mean something that is ours and no longer declared.
  if (selection.unmatched(state.sessions).length > 0) await listOwned(state.sessions, selection);
  throwAll(selection.unmatched(state.sessions));

  const position = new Map(state.nodes.map((node, index) => [node, index]));
  const tasks = state.nodes.map(({ session, task, needs }) => ({
    context: session.name,
    key: task.key,
    needs: needs.map((need) => position.get(need) as number),
  }));
  state.journal.emit({ type: "graph", target: state.targetName, dryRun: state.dryRun, tasks });
  return selection;
}

function checkChoice(what: string, given: string | undefined, choices: string[]): void {
  if (given === undefined || choices.includes(given)) return;
  const all = [...new Set(choices)].join(", ") || "none";
  throw new Error(`unknown ${what} "${given}". This config has: ${all}${didYouMean(given, choices)}`);
}

async function finishTargets({ sessions }: RunState): Promise<void> {
  for (const [target, session] of new Map(sessions.map((each) => [each.target, each]))) {
    if (target.finish)
      await runStep(session, (ctx, job) => job.write(() => target.finish?.(ctx.resolve(target), session.setup)));
  }
}

function resultOf({ journal, sessions, stopped, cancelled, dryRun }: RunState): RunResult {
  const { summary, outcomes, warnings, errors } = journal;
  const nodeOf = (task: Task | string): Node | undefined => sessions[0] && nodesFor(sessions[0], task)[0];
  return {
    ok: journal.clean && !stopped,
    changed: summary.created + summary.updated + summary.deleted > 0,
    cancelled,
    dryRun,
    summary,
    outcomes,
    warnings,
    errors,
    outcome(task) {
      if (typeof task === "string") {
        const keyIn = ({ name }: Session): string => (task.startsWith(`${name}:`) ? task.slice(name.length + 1) : task);
        return sessions.map((session) => session.outcomes.get(keyIn(session))).find(Boolean);
      }
      const node = nodeOf(task);
      return node?.session.outcomes.get(node.task.key);
    },
    outputs<Outputs>(task: Task<never, Outputs> | string) {
      const known = Object.entries(nodeOf(task as Task | string)?.outputs ?? {}).filter(
        ([, value]) => !isUnknown(value),
      );
      return Object.fromEntries(known) as Partial<Outputs>;
    },
  };
}
