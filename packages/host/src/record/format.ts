import { z } from "@taskwright/core";

const FORMAT = "taskwright-host-record";
const VERSION = 1;

/** Something that we created. */
export interface Entry {
  readonly type: string;
  readonly name: string;
  /** A directory that was made only to hold a declared path. */
  readonly implied?: boolean | undefined;
  /** The key of the task that it is a part of. It goes with that task, and has no line of its own in a plan. */
  readonly of?: string | undefined;
  /** The temporary path that it was about to be renamed from. While that exists, it was not created. */
  readonly staged?: string | undefined;
  /** Keys of what it cannot exist without. They are deleted after it, and kept while it is kept. */
  readonly needs?: readonly string[] | undefined;
  /** Keys of what is merely deleted after it. */
  readonly follows?: readonly string[] | undefined;
  /** What its type needs to delete it. */
  readonly data?: Readonly<Record<string, unknown>> | undefined;
}

export type Line = { readonly add: Entry } | { readonly drop: Entry } | { readonly staging: string };

export interface Contents {
  /** By `Type/name`. */
  readonly entries: Map<string, Entry>;
  /** The directories that may hold our temporary files. */
  readonly staging: Set<string>;
  /** A run has appended to it, and has not finished. */
  readonly open: boolean;
}

const path = z.string().startsWith("/");
const entry = z.strictObject({
  type: z.string().min(1),
  name: z.string().min(1),
  implied: z.boolean().optional(),
  of: z.string().optional(),
  staged: path.optional(),
  needs: z.array(z.string()).optional(),
  follows: z.array(z.string()).optional(),
  data: z.record(z.string(), z.unknown()).optional(),
});
const header = z.object({ format: z.literal(FORMAT), version: z.int().min(1), open: z.boolean().optional() });
const line = z.union([
  z.strictObject({ add: entry }),
  z.strictObject({ drop: entry }),
  z.strictObject({ staging: path }),
]);

export function keyOf({ type, name }: Entry): string {
  return `${type}/${name}`;
}

export function formatLines(lines: readonly object[]): string {
  return lines.map((each) => `${JSON.stringify(each)}\n`).join("");
}

export function formatRecord({ entries, staging, open }: Contents): string {
  return formatLines([
    { format: FORMAT, version: VERSION, ...(open && { open }) },
    ...[...entries].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, add]) => ({ add })),
    ...[...staging].map((directory) => ({ staging: directory })),
  ]);
}

export function parseRecord(text: string, file: string): Contents {
  const lines = text.trimStart().split("\n");
  const parse = <Value>(schema: z.ZodType<Value>, index: number): Value => {
    try {
      return schema.parse(JSON.parse(lines[index] as string));
    } catch (cause) {
      const advice = "Restore it, or delete it to give up ownership of all that it lists";
      throw new Error(`the record ${file} is corrupt at line ${index + 1}. ${advice}`, { cause });
    }
  };

  const { version, open = false } = parse(header, 0);
  if (version > VERSION) {
    throw new Error(`the record ${file} has version ${version}, and this release reads ${VERSION}. Upgrade Taskwright`);
  }
  // A kill can cut the last append short. Nothing was done on the strength of it.
  if (open) lines.pop();

  const contents: Contents = { entries: new Map(), staging: new Set(), open };
  for (let index = 1; index < lines.length; index++) {
    if (lines[index]?.trim() === "") continue;
    const parsed = parse<Line>(line, index);
    if ("add" in parsed) contents.entries.set(keyOf(parsed.add), parsed.add);
    else if ("drop" in parsed) contents.entries.delete(keyOf(parsed.drop));
    else contents.staging.add(parsed.staging);
  }
  return contents;
}
