import { readFileSync } from "node:fs";
import type { Root } from "./root.ts";

export type AccountField = "owner" | "group";

export interface UserEntry {
  readonly id: number;
  readonly gid: number;
  readonly comment: string;
  readonly home: string;
  readonly shell: string;
}

export interface GroupEntry {
  readonly id: number;
  readonly members: readonly string[];
}

/** A root's users and groups, by name. */
export interface Accounts {
  readonly users: ReadonlyMap<string, UserEntry>;
  readonly groups: ReadonlyMap<string, GroupEntry>;
}

export const LARGEST_ID: number = 2 ** 32 - 2;

/** What a root without account files counts as having, and is given before its first account. */
export const FIRST_ACCOUNTS = {
  "/etc/passwd": "root:*:0:0:root:/root:/bin/sh\n",
  "/etc/group": "root:*:0:\n",
} as const;

const readUsers = tableReader<UserEntry>("/etc/passwd", (id, [gid, comment = "", home = "", shell = ""]) => ({
  id,
  gid: Number(gid),
  comment,
  home,
  shell,
}));

const readGroups = tableReader<GroupEntry>("/etc/group", (id, [members = ""]) => ({
  id,
  members: members.split(",").filter(Boolean),
}));

/** Reads the root's own files each time, since a task may add to them. */
export function readAccounts(root: Root): Accounts {
  return { users: readUsers(root), groups: readGroups(root) };
}

export function lookUp({ users, groups }: Accounts, field: AccountField, account: string | number): number | undefined {
  if (typeof account === "number") return account;
  const listed = (field === "owner" ? users : groups).get(account)?.id;
  return listed ?? (account === "root" ? 0 : parseId(account));
}

export function idOf(root: Root, field: AccountField, account: string | number): number {
  const id = lookUp(readAccounts(root), field, account);
  if (id === undefined) throw unknownAccount(root, field, account);
  return id;
}

export function unknownAccount(root: Root, field: AccountField, account: string | number): Error {
  const { hostPath } = root.locate(field === "owner" ? "/etc/passwd" : "/etc/group");
  return new Error(`${field} "${account}" is not in ${hostPath}`);
}

export function nameWithId(table: ReadonlyMap<string, { id: number }>, id: number): string | undefined {
  for (const [name, entry] of table) if (entry.id === id) return name;
  return undefined;
}

function parseId(text: string): number | undefined {
  return /^\d{1,10}$/.test(text) && Number(text) <= LARGEST_ID ? Number(text) : undefined;
}

/** Parses a file again only when its text has changed. The first line with a name counts, as for the system. */
function tableReader<Entry>(
  file: keyof typeof FIRST_ACCOUNTS,
  entryOf: (id: number, rest: string[]) => Entry,
): (root: Root) => ReadonlyMap<string, Entry> {
  const parsed = new WeakMap<Root, { text: string; table: Map<string, Entry> }>();
  return (root) => {
    const { hostPath, stats } = root.locate(file);
    if (stats && !stats.isFile()) throw new Error(`${hostPath} is not a file`);
    const text = stats ? readFileSync(hostPath, "utf8") : FIRST_ACCOUNTS[file];
    const last = parsed.get(root);
    if (last?.text === text) return last.table;

    const table = new Map<string, Entry>();
    for (const line of text.split(/\r?\n/)) {
      const [name = "", , number = "", ...rest] = line.split(":");
      const id = parseId(number);
      if (id !== undefined && !name.startsWith("#") && !table.has(name)) table.set(name, entryOf(id, rest));
    }
    parsed.set(root, { text, table });
    return table;
  };
}
