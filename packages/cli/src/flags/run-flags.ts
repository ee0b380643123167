import type { LifecycleName } from "@taskwright/core";
import { type Command, Option } from "commander";
import { parseDuration } from "./duration.ts";
import { list } from "./lists.ts";
import { parseCount } from "./numbers.ts";

export interface RunFlags {
  readonly config?: string;
  readonly target?: string;
  readonly only?: string[];
  readonly prune?: boolean;
  readonly replace?: string[];
  readonly lifecycleOverrides?: Record<string, LifecycleName>;
  readonly phase?: string;
  readonly out?: string;
  readonly concurrency?: number;
  readonly maxTaskDuration?: number;
  readonly output?: "text" | "json" | "markdown";
  readonly report?: string;
  readonly verbose?: boolean;
  readonly detailedExitcode?: boolean;
}

export const SELECTOR_HELP = `A selector is a type (File), a key (File/etc/motd) or a context's name. It may
hold * and start with CONTEXT:. Separate a list with commas, or repeat the flag.`;

export const CONFIG_FLAG = ["-c, --config <file>", "the config (default: tasks.config.ts, .mts, .js or .mjs)"] as const;

/** The flags that say what to work on. */
export function addSelectionFlags(command: Command, targetHelp: string): Command {
  return command
    .option(...CONFIG_FLAG)
    .option("--target <name>", targetHelp)
    .option("--only <selectors>", "work on these tasks alone", list);
}

/** The flags that say how to work and to report. */
export function addRunFlags(command: Command): Command {
  return command
    .option("--concurrency <n>", "how many tasks work at once (default: 64)", parseCount)
    .option("--max-task-duration <time>", "each task's deadline, such as 90s or 1h30m (default: 10m)", parseDuration)
    .addOption(
      new Option("-o, --output <format>", "json prints one event a line, and markdown a pull-request comment").choices([
        "text",
        "json",
        "markdown",
      ]),
    )
    .option("--report <file>", "also write an HTML page with the graph, the diffs and the timeline")
    .option("-v, --verbose", "list every task, and abbreviate nothing")
    .option("--detailed-exitcode", "exit 0 for no changes, 1 for a failure and 2 for changes");
}
