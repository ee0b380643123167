import { readFileSync } from "node:fs";
import type { Root } from "./root.ts";

export type AccountField = "owner" | "group";

const FILES = { owner: "/etc/passwd", group: "/etc/group" } as const;

/** The id of a user or group, by the root's own files. They are read each time, since a task may add to them. */
export function idOf(root: Root, field: AccountField, account: string | number): number {
  if (typeof account === "number") return account;
  const { hostPath, stats } = root.locate(FILES[field]);
  const lines = stats?.isFile() ? readFileSync(hostPath, "utf8").split("\n") : [];
  const listed = lines.find((line) => line.startsWith(`${account}:`))?.split(":")[2];
  const id = listed ?? (account === "root" ? "0" : account);
  if (/^\d{1,10}$/.test(id) && Number(id) < 2 ** 32 - 1) return Number(id);
  throw new Error(`${field} "${account}" is not in ${hostPath}`);
}
