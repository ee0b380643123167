import { fstatSync } from "node:fs";
import { type Style, styleFor } from "./style.ts";

/** Standard output or error. A reader that goes away, as `head` does, never stops a run. */
export class Stream {
  /** A failed write, other than to a closed pipe. */
  failure: Error | undefined;
  /** Lets a live view get out of the way. */
  beforeWrite: ((text: string | Uint8Array) => void) | undefined;
  readonly #name: "stdout" | "stderr";
  #write: NodeJS.WriteStream["write"] | undefined;
  #style: Style | undefined;
  #flushed: Promise<unknown> | undefined;

  constructor(name: "stdout" | "stderr") {
    this.#name = name;
  }

  get isTerminal(): boolean {
    return process[this.#name].isTTY === true;
  }

  get style(): Style {
    this.#style ??= styleFor(this.isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb");
    return this.#style;
  }

  write(text: string | Uint8Array): void {
    this.beforeWrite?.(text);
    const write = this.open();
    this.#flushed = new Promise<void>((done) =>
      write(text, (error?: NodeJS.ErrnoException | null) => {
        if (error && error.code !== "EPIPE" && error.code !== "ERR_STREAM_DESTROYED") this.failure ??= error;
        done();
      }),
    );
  }

  print(lines: readonly string[]): void {
    if (lines.length > 0) this.write(`${lines.join("\n")}\n`);
  }

  async flush(): Promise<void> {
    await this.#flushed;
  }

  /** From here on, nobody's write to the stream can crash the process. */
  open(): NodeJS.WriteStream["write"] {
    const stream = process[this.#name];
    this.#write ??= stream.on("error", () => {}).write.bind(stream);
    return this.#write;
  }
}

export const stdout: Stream = new Stream("stdout");
export const stderr: Stream = new Stream("stderr");

/** Keeps stdout for results: what a config or a task prints, with `console.log` say, goes to stderr. */
export function reserveStdout(): void {
  stdout.open();
  process.stdout.write = stderr.open();
}

/** Whether one reader sees both streams, as on a terminal or after `2>&1`. */
export function streamsAreJoined(): boolean {
  const [out, err] = [fstatSync(1), fstatSync(2)];
  return out.dev === err.dev && out.ino === err.ino;
}
