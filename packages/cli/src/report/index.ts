import { closeSync, existsSync, openSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import type { Printer } from "../output/printer.ts";
import { type Heading, recorder } from "../review/record.ts";
import { pageOf } from "./page.ts";
import { Timings } from "./timings.ts";

/** Writes the report when the run ends. It throws at once if it could not, so that no run is made in vain. */
export function reportPrinter(given: string, heading: Heading): Printer {
  // `--report tasks.config.ts`, a slip for `-c`, must not overwrite the config.
  if (!/\.html?$/i.test(given)) throw new Error(`--report takes a file whose name ends in .html, not "${given}"`);
  const path = resolve(given);
  const writing = (write: () => void): void => {
    try {
      write();
    } catch (cause) {
      const { errno = 0, message } = cause as NodeJS.ErrnoException;
      throw new Error(`cannot write the report ${given}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`, { cause });
    }
  };
  writing(() => {
    const existed = existsSync(path);
    closeSync(openSync(path, "a"));
    if (!existed) rmSync(realpathSync(path));
  });

  const timings = new Timings();
  const record = recorder(heading, (run) => writing(() => writeFileSync(path, pageOf(run, timings, heading))));
  return (event) => {
    timings.note(event, performance.now());
    record(event);
  };
}
