import type { GraphTask } from "@taskwright/core";
import { stdout } from "../output/stream.ts";
import { printable } from "../output/words.ts";
import { readConfig } from "./read.ts";

const MOST_NEEDS = 3;
const WIDEST_KEY = 48;

export async function printList(flags: { config?: string; output?: "text" | "json" }): Promise<void> {
  const { tasks } = (await readConfig(flags.config)) ?? {};
  if (!tasks) return;
  const listed = tasks.map(({ context, key, needs }) => ({
    context,
    key,
    needs: needs.map((at) => tasks[at] as GraphTask).map((need) => ({ context: need.context, key: need.key })),
  }));
  if (flags.output === "json") return stdout.print([JSON.stringify(listed, undefined, 2)]);

  const { style } = stdout;
  const contextWidth = tasks.reduce((width, { context }) => Math.max(width, context.length), 0);
  const keyWidth = tasks.reduce((width, { key }) => (key.length > WIDEST_KEY ? width : Math.max(width, key.length)), 0);
  stdout.print(
    listed.map(({ context, key, needs }) => {
      const where = style.cyan(printable(context).padEnd(contextWidth));
      if (needs.length === 0) return `${where}  ${printable(key)}`;
      const names = needs
        .slice(0, MOST_NEEDS)
        .map((need) => (need.context === context ? need.key : `${need.context}:${need.key}`));
      const rest = needs.length > MOST_NEEDS ? ` and ${needs.length - MOST_NEEDS} more` : "";
      return `${where}  ${printable(key).padEnd(keyWidth)}  ${style.dim(printable(`after ${names.join(", ")}${rest}`))}`;
    }),
  );
}
