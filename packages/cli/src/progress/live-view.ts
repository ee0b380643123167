import { stderr, stdout } from "../output/stream.ts";
import type { Activities } from "./activities.ts";
import { frameOf } from "./frame.ts";

const ERASE_BELOW = "\r\x1b[J";

/**
 * A few lines under the output, which make way for anything else that is printed. The cursor rests above them, so
 * erasing needs no count of lines, which a resize would spoil.
 */
export class LiveView {
  readonly #activities: Activities;
  readonly #write = stderr.open();
  readonly #before = { out: process.stdout.write, err: process.stderr.write };
  #frame: readonly string[] = [];
  #isShown = false;
  #isMidLine = false;
  #repaint: NodeJS.Immediate | undefined;

  constructor(activities: Activities) {
    this.#activities = activities;
    stderr.beforeWrite = this.#makeWay;
    if (stdout.isTerminal) stdout.beforeWrite = this.#makeWay;
    // What tasks print goes to stderr, whichever stream they use.
    process.stdout.write = process.stderr.write = ((...args: Parameters<NodeJS.WriteStream["write"]>) => {
      this.#makeWay(args[0]);
      return this.#write(...args);
    }) as NodeJS.WriteStream["write"];
    process.on("exit", this.close).stderr.on("resize", this.draw);
  }

  readonly draw = (): void => {
    const screen = { columns: process.stderr.columns || 80, rows: process.stderr.rows || 24, style: stderr.style };
    this.#frame = frameOf(this.#activities, screen, performance.now());
    this.#paint();
  };

  readonly close = (): void => {
    this.#erase();
    clearImmediate(this.#repaint);
    stdout.beforeWrite = stderr.beforeWrite = undefined;
    process.stdout.write = this.#before.out;
    process.stderr.write = this.#before.err;
    process.off("exit", this.close).stderr.off("resize", this.draw);
  };

  readonly #makeWay = (text: string | Uint8Array): void => {
    if (text.length === 0) return;
    this.#erase();
    this.#isMidLine = text.at(-1) !== "\n" && text.at(-1) !== 10;
    this.#repaint ??= setImmediate(() => {
      this.#repaint = undefined;
      this.#paint();
    });
  };

  #paint(): void {
    if (this.#isMidLine || this.#frame.length === 0) return;
    // Wrapping is off meanwhile, in case the terminal draws a character wider than we reckon.
    this.#write(`${ERASE_BELOW}\x1b[?7l\n${this.#frame.join("\n")}\x1b[?7h\x1b[${this.#frame.length}A\r`);
    this.#isShown = true;
  }

  #erase(): void {
    if (this.#isShown) this.#write(ERASE_BELOW);
    this.#isShown = false;
  }
}
