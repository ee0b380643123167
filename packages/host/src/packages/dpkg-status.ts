import { readdirSync, readFileSync } from "node:fs";
import type { Root } from "../root/root.ts";
import type { Installed } from "./manager.ts";

export const STATUS = "/var/lib/dpkg/status";
export const JOURNAL = "/var/lib/dpkg/updates";

export interface DpkgPackage extends Installed {
  /** It was cut short while it was unpacked, and only its archive can mend it. */
  readonly needsArchive: boolean;
}

/** The changes that dpkg has not yet merged into its status file. It leaves none unless it is running or was killed. */
export function journalOf(root: Root): string[] {
  const { hostPath, stats } = root.locate(JOURNAL);
  const names = stats ? readdirSync(hostPath).filter((name) => /^\d+$/.test(name)) : [];
  return names.sort().map((name) => `${JOURNAL}/${name}`);
}

/** The packages of the root's own architecture. Reading the files needs no privilege, and starts no process. */
export function readStatus(root: Root): Map<string, DpkgPackage> {
  // A running dpkg empties the journal into the status file, so the journal is read first.
  const journal = journalOf(root).flatMap((file) => stanzasIn(root, file));
  const stanzas = [...stanzasIn(root, STATUS), ...journal];
  const native = stanzas.find(({ name }) => name === "dpkg")?.architecture;

  const packages = new Map<string, DpkgPackage>();
  for (const { name, architecture, version, status } of stanzas) {
    if (native && architecture && architecture !== native && architecture !== "all") continue;
    const [, flag, state] = status.split(" ");
    const needsArchive = flag === "reinstreq" || state === "half-installed";
    if (state === "not-installed" || state === "config-files") packages.delete(name);
    else packages.set(name, { version, needsArchive, isBroken: needsArchive || state !== "installed" });
  }
  return packages;
}

function stanzasIn(root: Root, file: string): Record<"name" | "architecture" | "version" | "status", string>[] {
  const { hostPath, stats } = root.locate(file);
  const stanzas = (stats ? readFileSync(hostPath, "utf8") : "").split(/\n{2,}/).map((stanza) => {
    const value = (field: RegExp): string => field.exec(stanza)?.[1] ?? "";
    return {
      name: value(/^Package: (.+)/m),
      architecture: value(/^Architecture: (.+)/m),
      version: value(/^Version: (.+)/m),
      status: value(/^Status: (.+)/m),
    };
  });
  return stanzas.filter(({ name }) => name);
}
