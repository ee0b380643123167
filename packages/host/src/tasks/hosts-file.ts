import { constants, readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { defineService } from "@taskwright/core";
import { hasCode } from "../errors.ts";
import { removeEmptiedParents, removeOne } from "../record/removal.ts";
import { withHandle } from "../root/durable.ts";
import { siteOf } from "../site.ts";
import { writeFile } from "./managed-file.ts";
import { type Host, locateAs } from "./path-task.ts";

export const HOSTS = "/etc/hosts";

/** The `of` of a hosts file that we created. All entries share it. */
export const SHARED = "HostsEntry";

export interface HostsLine {
  /** With its line break, and one character for each byte, so that any encoding survives. */
  readonly text: string;
  readonly address: string | undefined;
  readonly names: readonly string[];
  /** This context of this config wrote it. */
  readonly isOurs: boolean;
}

type Edit = (lines: readonly HostsLine[]) => readonly HostsLine[];

interface Hosts {
  readonly lines: readonly HostsLine[];
  readonly byName: ReadonlyMap<string, readonly HostsLine[]>;
}

interface Shared {
  last?: Hosts & { readonly text: string };
  /** The edits that the next write will make. */
  open?: { readonly edits: Edit[]; readonly written: Promise<void> } | undefined;
}

const shared = defineService("hosts file", (): Shared => ({}));

/** Parses the file again only when its text has changed. */
export function readHosts(ctx: Host): Hosts {
  const { hostPath, stats } = locateAs(ctx, "File", HOSTS);
  const whole = stats ? readFileSync(hostPath, "latin1") : "";
  const state = ctx.resolve(shared);
  if (state.last?.text === whole) return state.last;

  const mark = markOf(ctx);
  const byName = new Map<string, HostsLine[]>();
  const lines = (whole.match(/[^\n]*\n|[^\n]+/g) ?? []).map((text) => {
    const [address, ...names] = text.replace(/#.*/s, "").toLowerCase().match(/\S+/g) ?? [];
    const line = { text, address, names, isOurs: text.trimEnd().endsWith(mark) };
    for (const name of new Set(names)) byName.set(name, [...(byName.get(name) ?? []), line]);
    return line;
  });
  state.last = { text: whole, lines, byName };
  return state.last;
}

export function lineFor(ctx: Host, address: string, name: string): HostsLine {
  return { text: `${address}\t${name} ${markOf(ctx)}\n`, address, names: [name], isOurs: true };
}

/** Rewrites the file, once for all the edits that are waiting. Writes take turns, also across the contexts of a run. */
export function editHosts(ctx: Host, edit: Edit): Promise<void> {
  const state = ctx.resolve(shared);
  const edits = state.open?.edits ?? [];
  edits.push(edit);
  state.open ??= { edits, written: rewrite(ctx, state, edits) };
  return state.open.written;
}

function rewrite(ctx: Host, state: Shared, edits: readonly Edit[]): Promise<void> {
  return siteOf(ctx).hostsTurn(async () => {
    await setImmediate();
    state.open = undefined;
    ctx.signal.throwIfAborted();
    const { root, ledger } = ctx.services;
    const before = readHosts(ctx).lines;
    const lines = edits.reduce((edited, edit) => edit(edited), before);
    const created = ledger.get("File", root.locate(HOSTS).path);
    if (created?.of === SHARED && lines.length === 0) {
      await removeOne(ctx, created);
      return removeEmptiedParents(ctx, created.name);
    }
    if (textOf(lines) !== textOf(before)) await save(ctx, Buffer.from(textOf(lines), "latin1"));
    // With only the lines of others left, the file is theirs.
    if (created?.of === SHARED && !lines.some(({ isOurs }) => isOurs)) await ledger.deleted(created);
  });
}

async function save(ctx: Host, contents: Buffer): Promise<void> {
  const { root } = ctx.services;
  try {
    await writeFile(ctx, HOSTS, { contents, of: SHARED });
  } catch (error) {
    if (!hasCode(error, "EBUSY")) throw error;
    if (!root.isRunning) throw new Error(`${HOSTS} is a mount point, so it may be the running system's own`);
    // In a container it is a mount point, which cannot be replaced. Blank lines cover the old end until it is cut off.
    await withHandle(root.locate(HOSTS).hostPath, constants.O_WRONLY, async (handle) => {
      const padded = Buffer.alloc(Math.max(contents.length, (await handle.stat()).size), "\n");
      contents.copy(padded);
      await handle.writeFile(padded);
      await handle.truncate(contents.length);
      await handle.sync();
    });
  }
}

function textOf(lines: readonly HostsLine[]): string {
  return lines
    .map(({ text }, index) => (text.endsWith("\n") || index === lines.length - 1 ? text : `${text}\n`))
    .join("");
}

function markOf({ configName, contextName }: Host): string {
  return `# taskwright ${encodeURI(`${configName}@${contextName}`)}`;
}
