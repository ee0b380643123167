import { readFileSync, readlinkSync } from "node:fs";
import type { Place, Root } from "../../root/root.ts";
import { settingsOf, wordsOf } from "./settings.ts";

export const UNIT_DIRECTORY = "/etc/systemd/system";
const VENDOR_DIRECTORIES = ["/usr/local/lib/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system"];

const UNIT_NAME = /^[\w:.\\][\w:.\\@-]*$/;
const UNIT_TYPE = /\.(service|socket|timer|path|mount|automount|swap|target|slice)$/;

/** As for `systemctl`, a name without a type is a service. */
export function normalizeUnitName(name: string): string {
  if (!UNIT_NAME.test(name) || name.length > 240) throw new Error('is not the name of a unit, such as "shop.service"');
  return UNIT_TYPE.test(name) ? name : `${name}.service`;
}

export function unitPath(name: string): string {
  return `${UNIT_DIRECTORY}/${name}`;
}

/** A unit's own name and, for an instance such as `getty@tty1.service`, that of its template. */
export function fileNamesOf(name: string): string[] {
  return [...new Set([name, name.replace(/@.*(\.\w+)$/, "@$1")])];
}

/** The file that systemd would load a unit from. */
export function findUnit(root: Root, name: string, directories = [UNIT_DIRECTORY, ...VENDOR_DIRECTORIES]) {
  const paths = fileNamesOf(name).flatMap((file) => directories.map((directory) => `${directory}/${file}`));
  const path = paths.find((each) => root.locate(each).stats?.isFile());
  return path === undefined ? undefined : { path, text: readFileSync(root.locate(path).hostPath, "utf8") };
}

export function hasVendorUnit(root: Root, name: string): boolean {
  return findUnit(root, name, VENDOR_DIRECTORIES) !== undefined;
}

export function isMasked(root: Root, name: string): boolean {
  const { hostPath, stats } = root.locateLink(unitPath(name));
  return stats?.isSymbolicLink() === true && readlinkSync(hostPath) === "/dev/null";
}

/** Where our unit file goes. Writing through a link there would overwrite another unit, or `/dev/null`. */
export function locateUnit(root: Root, name: string): Place {
  const place = root.locateLink(unitPath(name));
  if (!place.stats?.isSymbolicLink()) return place;
  if (isMasked(root, name)) throw new Error("is masked. Unmask it first");
  throw new Error(`${place.path} is a link to ${readlinkSync(place.hostPath)}`);
}

/** The links that enable a unit, by its `[Install]` section. */
export function enablingLinks(name: string, unit: unknown): string[] {
  const settings = settingsOf(unit);
  const units = (key: string): string[] =>
    wordsOf(settings, key)
      .flatMap((words) => words.split(/\s+/))
      .filter((each) => UNIT_NAME.test(each) && UNIT_TYPE.test(each));
  return [
    ...units("WantedBy").map((by) => `${by}.wants/${name}`),
    ...units("RequiredBy").map((by) => `${by}.requires/${name}`),
    ...units("UpheldBy").map((by) => `${by}.upholds/${name}`),
    ...units("Alias").filter((alias) => alias !== name),
  ].map(unitPath);
}
