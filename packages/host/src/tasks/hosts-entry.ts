import { isIP } from "node:net";
import { isDeepStrictEqual } from "node:util";
import { type Change, type Changed, type Declared, type Desired, defineTask, type Spec, z } from "@taskwright/core";
import { explained } from "../errors.ts";
import { ancestorsOf } from "../root/paths.ts";
import { siteOf } from "../site.ts";
import { editHosts, HOSTS, type HostsLine, lineFor, readHosts, SHARED } from "./hosts-file.ts";
import { checkParents, declaredParents, type Host } from "./path-task.ts";

const address = z.string().toLowerCase().refine(isIP, "is not an IP address");

const fields = {
  /** One address, or several. */
  address: z.union([address, z.array(address).min(1)]).transform((given) => [...new Set([given].flat())]),
};

type EntrySpec = Spec<typeof fields>;

/**
 * A host's addresses in `/etc/hosts`. The lines of others are never changed.
 * @example HostsEntry("db.shop.internal", { address: "10.0.1.5" })
 */
export const HostsEntry = defineTask({
  type: "HostsEntry",
  spec: fields,
  normalizeName(name) {
    if (!/^\w[\w.-]{0,252}$/.test(name)) throw new Error("is not a host name");
    return name.toLowerCase();
  },
  follows(ctx: Host) {
    const file = ctx.tasks.get(`File/${HOSTS}`);
    if (file && (file.spec.contents ?? file.spec.source ?? file.spec.url) !== undefined) {
      throw new Error(`would be undone by ${file.key}, which sets all of that file`);
    }
    return [...declaredParents(ctx, HOSTS), `File/${HOSTS}`];
  },
  find: explained((ctx: Host, { name }) => (readHosts(ctx).byName.has(name) ? {} : undefined)),
  diff: explained(diff),
  checkChanges: explained((ctx: Host) => checkParents(ctx, HOSTS)),
  render: { local: explained(write) },
  checkDelete: explained((ctx: Host, { key }: Declared<object>) => {
    const { path } = ctx.services.root.locate(HOSTS);
    const { removed } = siteOf(ctx);
    removed.add(key);
    const isEmptied = readHosts(ctx).lines.every(
      ({ isOurs, names }) => isOurs && removed.has(`HostsEntry/${names[0]}`),
    );
    if (isEmptied && ctx.services.ledger.get("File", path)?.of === SHARED) removed.add(path);
  }),
  delete: explained(async (ctx: Host, { name }: Declared<object>) => {
    await editHosts(ctx, (lines) => lines.filter((line) => !isOursFor(line, name)));
    await ctx.services.ledger.deleted({ type: "HostsEntry", name });
  }),
});

function diff(ctx: Host, { name, known, planned }: Desired<EntrySpec>): Change[] {
  const lines = readHosts(ctx).byName.get(name) ?? [];
  const before = lines.map((line) => line.address);
  const change = { path: ["address"], before: before.length > 0 ? before : undefined, after: planned.address };
  const wanted = known.address;
  if (!wanted) return [change];
  for (const line of lines) {
    const isRival = !line.isOurs && !wanted.includes(line.address ?? "");
    if (isRival) ctx.warn(`a line in ${HOSTS} that is not ours also gives it ${line.address}, and is kept`);
  }
  return isDeepStrictEqual(withEntry(ctx, lines, name, wanted).map(trimmed), lines.map(trimmed)) ? [] : [change];
}

async function write(ctx: Host, { name, spec }: Changed<EntrySpec, object>): Promise<void> {
  const follows = ancestorsOf(ctx.services.root.locate(HOSTS).path).map((above) => `Directory/${above}`);
  await ctx.services.ledger.claim({ type: "HostsEntry", name, follows });
  await editHosts(ctx, (lines) => withEntry(ctx, lines, name, spec.address));
}

/** Ours go ahead of any other line for the name, since the first one wins. None is needed if others say the same. */
function withEntry(ctx: Host, lines: readonly HostsLine[], name: string, addresses: readonly string[]): HostsLine[] {
  const others = lines.filter((line) => !isOursFor(line, name));
  const given = others.filter(({ names }) => names.includes(name)).map((line) => line.address);
  if (isDeepStrictEqual(new Set(given), new Set(addresses))) return others;
  const first = lines.findIndex(({ names }) => names.includes(name));
  return others.toSpliced(first < 0 ? others.length : first, 0, ...addresses.map((each) => lineFor(ctx, each, name)));
}

function isOursFor({ isOurs, names }: HostsLine, name: string): boolean {
  return isOurs && names[0] === name;
}

function trimmed({ text }: HostsLine): string {
  return text.trimEnd();
}
