import { readdirSync } from "node:fs";
import type { Host } from "../accounts/turn.ts";
import type { Finished } from "../system/program.ts";
import { JOURNAL, journalOf, readStatus, STATUS } from "./dpkg-status.ts";
import { type Manager, versionsByName, type Wanted } from "./manager.ts";
import { failureOf, outputOf, runInside } from "./run-inside.ts";

const KEEP_CONFIGURATION = ["--force-confdef", "--force-confold"];
const SETTINGS = [
  "APT::Cmd::Pattern-Only=true",
  "APT::Get::AutomaticRemove=false",
  "Dpkg::Use-Pty=false",
  // apt trusts this cache while dpkg's status keeps its size and its time in whole seconds.
  "Dir::Cache::pkgcache=",
  ...KEEP_CONFIGURATION.map((flag) => `Dpkg::Options::=${flag}`),
];
/** Even a query rewrites apt's caches, and a simulation its planner's log. */
const WRITE_NOTHING = ["Dir::Cache::srcpkgcache=", "Dir::Log::Planner="];
const STAGES = { download: ["--download-only"], install: [] };
const PARTS = "/etc/apt/sources.list.d";

export const apt: Manager = {
  database: [STATUS, JOURNAL],
  installed: async (ctx) => readStatus(ctx.services.root),
  matches: (pin, version) => pin.replace(/^0:/, "") === version.replace(/^0:/, ""),

  async repair(ctx) {
    const { root } = ctx.services;
    const broken = () => [...readStatus(root)].filter(([, { isBroken }]) => isBroken);
    if (journalOf(root).length === 0 && broken().length === 0) return undefined;
    await runInside(ctx, ["dpkg", ...KEEP_CONFIGURATION, "--configure", "--pending"]);
    if (broken().length === 0) return undefined;

    // What is left lacks its own files, or a package that it depends on.
    const names = broken().flatMap(([name, { needsArchive }]) => (needsArchive ? name : []));
    const mend = ["install", "--fix-broken", "--reinstall", "--no-remove"];
    const download = await aptGet(ctx, [...mend, ...STAGES.download], names, { online: true });
    return failureOf(download) ?? failureOf(await aptGet(ctx, mend, names));
  },

  isIndexStale({ services: { root } }) {
    const parts = root.locate(PARTS);
    const sources = (parts.stats ? readdirSync(parts.hostPath) : []).map((name) => `${PARTS}/${name}`);
    const changed = (path: string): number => root.locate(path).stats?.ctimeMs ?? 0;
    // The lists carry their servers' times, but every refresh passes through this directory.
    const refreshed = changed("/var/lib/apt/lists/partial");
    return ["/etc/apt/sources.list", PARTS, ...sources].some((path) => changed(path) > refreshed);
  },

  async refresh(ctx) {
    const finished = await aptGet(ctx, ["update"], [], { online: true });
    // It succeeds even when a server cannot be reached.
    return failureOf(finished) ?? finished.tail.match(/^W: Failed to fetch.*/gm)?.join("\n");
  },

  async available(ctx, names) {
    const table = outputOf(await runInside(ctx, ["apt-cache", ...settings(ctx), "madison", "--", ...names]));
    return versionsByName([...table.matchAll(/^ *(\S+) \| +(\S+) \| (?!.* Sources$)/gm)].map((row) => row.slice(1)));
  },

  async install(ctx, packages, stage) {
    const command = ["install", "--no-remove", "--allow-downgrades", ...STAGES[stage]];
    return failureOf(await aptGet(ctx, command, packages.map(argumentFor), { online: stage === "download" }));
  },

  async simulateRemoval(ctx, names, planned) {
    const additions = planned.map((wanted) => `${argumentFor(wanted)}+`);
    const finished = await aptGet(ctx, ["remove", "--allow-downgrades", "--simulate"], [...names, ...additions]);
    if (finished.status !== 0) return `apt refuses to remove it:\n${failureOf(finished)}`;
    const listed = (action: RegExp): string[] =>
      [...finished.stdout.matchAll(action)].map(([, name]) => name as string);
    const asked = new Set(names);
    const others = listed(/^(?:Remv|Purg) (\S+)/gm).filter((name) => !asked.has(name));
    if (others.length > 0) return `${others.sort().join(", ")} would be removed with it`;
    const substitutes = planned.length > 0 ? [] : listed(/^Inst (\S+)/gm);
    return substitutes.length > 0 ? `${substitutes.sort().join(", ")} would be installed in its place` : undefined;
  },

  // Unlike apt, dpkg refuses when a package has come to need one of these since the simulation.
  remove: async (ctx, names) => failureOf(await runInside(ctx, ["dpkg", "--remove", "--", ...names])),
};

function aptGet(ctx: Host, command: string[], names: readonly string[], how?: { online: boolean }): Promise<Finished> {
  return runInside(ctx, ["apt-get", "--yes", "--quiet", ...settings(ctx), ...command, "--", ...names], how);
}

function settings({ dryRun }: Host): string[] {
  return [...SETTINGS, ...(dryRun ? WRITE_NOTHING : [])].flatMap((setting) => ["-o", setting]);
}

function argumentFor({ name, version }: Wanted): string {
  return version === undefined ? name : `${name}=${version}`;
}
