import { format } from "node:util";

type Method = (...args: unknown[]) => unknown;

const listeners = new Set<string[]>();
let restore: (() => void)[] = [];

/** Gives what the process printed during `work`. It is still printed, and tests that overlap each get all of it. */
export async function printedDuring(work: () => Promise<unknown>): Promise<string> {
  const printed: string[] = [];
  if (listeners.size === 0) {
    restore = [
      // Some test runners have a console that does not write to the process's streams.
      ...["log", "info", "debug", "warn", "error"].map((name) => overhear(console, name, format)),
      ...[process.stdout, process.stderr].map((stream) => overhear(stream, "write", String)),
    ];
  }
  listeners.add(printed);
  try {
    await work();
    return printed.join("\n");
  } finally {
    listeners.delete(printed);
    if (listeners.size === 0) for (const undo of restore) undo();
  }
}

function overhear(owner: object, name: string, toText: (...args: unknown[]) => string): () => void {
  const methods = owner as Record<string, Method>;
  const original = methods[name] as Method;
  methods[name] = (...args) => {
    for (const printed of listeners) printed.push(toText(...args));
    return original.apply(owner, args);
  };
  return () => {
    methods[name] = original;
  };
}
