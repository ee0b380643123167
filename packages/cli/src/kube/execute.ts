import type { RunResult } from "@taskwright/core";
import type { Filter } from "@taskwright/kubernetes";
import { type Printer, printRun } from "../output/printer.ts";
import { failure } from "../process/exit.ts";
import { confirmDeletions } from "./confirm.ts";
import { limited, TIMED_OUT } from "./limit.ts";
import { batched } from "./output/batch.ts";
import { eventsPrinter } from "./output/events.ts";
import { jsonPrinter, withJsonErrors } from "./output/json.ts";
import { tablePrinter } from "./output/table.ts";
import { type Request, starterFor } from "./request.ts";
import { isOnTerminal } from "./terminal.ts";

const PRINTERS = { events: eventsPrinter, table: tablePrinter, json: jsonPrinter };

/**
 * Once the manifests are parsed, no code is hot for long enough to repay V8's optimiser, which would take a fifth of the
 * processor time. The flag waits until then also because it voids the cached code of whatever loads later.
 */
function stopOptimising(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--no-opt");
}

/** Runs a request, prints the run and sets the exit code. */
export function execute(
  request: Request,
  printerFor: (request: Request) => Printer = PRINTERS[request.flags.output ?? "events"],
): Promise<RunResult | undefined> {
  const { operation, dryRun, flags } = request;
  const mayDelete = !dryRun && (operation === "destroy" || !flags.noPrune || flags.replace !== undefined);

  return withJsonErrors(flags.output, async () => {
    const start = starterFor(request);
    const filters: Filter[] = mayDelete && !flags.yes && isOnTerminal() ? [await confirmDeletions(start, flags)] : [];

    const print = batched(printerFor(request));
    const result = await limited({ timeout: flags.timeout, writes: !dryRun }, (signal) =>
      printRun(start({ dryRun, signal, filters }), (event) => {
        if (event.type === "graph") stopOptimising();
        if (event.type === "cancelled" && signal.reason === TIMED_OUT) print({ type: "error", message: TIMED_OUT });
        else print(event);
      }),
    );
    if (!result.ok) process.exitCode = failure.code;
    return result;
  });
}
