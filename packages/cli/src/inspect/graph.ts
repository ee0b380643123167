import type { GraphTask } from "@taskwright/core";
import { stdout } from "../output/stream.ts";
import { printable } from "../output/words.ts";
import { readConfig } from "./read.ts";

export async function printGraph(flags: { config?: string; output?: "mermaid" | "dot" }): Promise<void> {
  const read = await readConfig(flags.config);
  if (read) stdout.print(flags.output === "dot" ? dotLines(read.name, read.tasks) : mermaidLines(read.tasks));
}

function mermaidLines(tasks: readonly GraphTask[]): string[] {
  // Mermaid reads HTML, Markdown, icons, maths and directives even between quotes, so only plain characters go bare.
  const quote = (text: string): string =>
    `"${printable(text).replace(/[^\p{L}\p{N}/. -]|(?<=www)\./giu, (character) => `#${character.codePointAt(0)};`)}"`;
  return [
    "flowchart LR",
    ...byContext(tasks).flatMap(([context, members], index) => [
      `  subgraph c${index}[${quote(context)}]`,
      ...members.map(([at, { key }]) => `    t${at}[${quote(key)}]`),
      "  end",
    ]),
    ...tasks.flatMap(({ needs }, at) => needs.map((need) => `  t${need} --> t${at}`)),
  ];
}

function dotLines(name: string, tasks: readonly GraphTask[]): string[] {
  // In a label, Graphviz expands entities and escapes such as `\N`.
  const quote = (text: string): string => `"${printable(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")}"`;
  return [
    `digraph ${quote(name)} {`,
    "  rankdir=LR;",
    '  graph [fontname="sans-serif", style=rounded, color=gray];',
    '  node [fontname="sans-serif", style=rounded, shape=box];',
    ...byContext(tasks).flatMap(([context, members], index) => [
      `  subgraph cluster_${index} {`,
      `    label=${quote(context)};`,
      ...members.map(([at, { key }]) => `    t${at} [label=${quote(key)}];`),
      "  }",
    ]),
    ...tasks.flatMap(({ needs }, at) => needs.map((need) => `  t${need} -> t${at};`)),
    "}",
  ];
}

function byContext(tasks: readonly GraphTask[]): [string, [number, GraphTask][]][] {
  return [...Map.groupBy(tasks.entries(), ([, { context }]) => context)];
}
