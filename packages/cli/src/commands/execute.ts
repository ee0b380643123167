import { resolve } from "node:path";
import { destroy, type RunEvent, run } from "@taskwright/core";
import { loadConfig } from "../config/load.ts";
import type { RunFlags } from "../flags/run-flags.ts";
import { printStack } from "../output/diagnostics.ts";
import { jsonPrinter } from "../output/json.ts";
import { type Printer, printRun } from "../output/printer.ts";
import { textPrinter } from "../output/text.ts";
import { interruptible } from "../process/interrupt.ts";
import type { Heading } from "../review/record.ts";

const NOTHING_DONE: RunEvent = {
  type: "summary",
  created: 0,
  updated: 0,
  deleted: 0,
  unchanged: 0,
  skipped: 0,
  blocked: 0,
  failed: 0,
};

const NEXT_STEP = {
  run: "This was a dry run. To apply it, add --target=direct.",
  destroy: "This was a preview. To delete, add --yes.",
};

/** Loads the config, runs it, prints the run and sets the exit code. */
export async function execute(operation: "run" | "destroy", flags: RunFlags): Promise<void> {
  const { config: given, output = "text", report, verbose = false, detailedExitcode, prune, out, ...options } = flags;
  const outDir = out === undefined ? undefined : resolve(out);
  const heading: Heading = { operation, verbose, dryRun: (options.target ?? "dryrun") === "dryrun" };
  const record = report === undefined ? undefined : (await import("../report/index.ts")).reportPrinter(report, heading);
  const show = await printerFor(output, heading);
  const print: Printer = (event) => {
    show(event);
    record?.(event);
  };

  const loaded = await loadConfig(given).catch((error: Error) => {
    print({ type: "error", message: error.message });
    print(NOTHING_DONE);
    printStack(error);
  });
  process.exitCode = 1;
  if (!loaded) return;

  const { config, file } = loaded;
  heading.name = config.name;
  // The engine does not know that its config came from a file.
  const printNamed: Printer = (event) =>
    print(event.type === "error" ? { ...event, message: event.message.replace("This config", () => file) } : event);
  const start = operation === "run" ? run : destroy;
  const { ok, changed } = await interruptible((signal) =>
    printRun(start(config, { ...options, out: outDir, deletionMode: prune ? "all" : undefined, signal }), printNamed),
  );
  if (ok) process.exitCode = changed && detailedExitcode ? 2 : 0;
}

async function printerFor(output: RunFlags["output"], heading: Heading): Promise<Printer> {
  if (output === "json") return jsonPrinter();
  if (output === "markdown") return (await import("../review/markdown.ts")).markdownPrinter(heading);
  return textPrinter({ verbose: heading.verbose, nextStep: NEXT_STEP[heading.operation] });
}
