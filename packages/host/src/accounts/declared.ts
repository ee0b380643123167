import { readFileSync } from "node:fs";
import type { Accounts } from "../root/accounts.ts";
import { type Host, perRoot } from "./turn.ts";

export type AccountType = "User" | "Group";

export function tableOf({ users, groups }: Accounts, type: AccountType): ReadonlyMap<string, { id: number }> {
  return type === "User" ? users : groups;
}

/** The key of the task that provides a group: its own, or that of the user who brings it. */
export function providersOf(ctx: Host, group: unknown): string[] {
  if (typeof group === "number") {
    return [...ctx.tasks.values()].flatMap(({ type, key, spec }) =>
      type === "Group" && spec.gid === group ? key : [],
    );
  }
  if (typeof group !== "string") return [];
  if (ctx.tasks.has(`Group/${group}`)) return [`Group/${group}`];
  return ctx.tasks.get(`User/${group}`)?.spec.group === undefined ? [`User/${group}`] : [];
}

/** A task that is still wanted, and that would fail without the account. */
export function taskNaming(ctx: Host, type: AccountType, name: string): string | undefined {
  for (const { key, spec } of ctx.tasks.values()) {
    const names = type === "User" ? [spec.owner] : [spec.group, spec.groups].flat();
    if (names.includes(name) && (ctx.operation === "apply" || !ctx.mayWrite(key))) return key;
  }
  return undefined;
}

const declaredIds = perRoot("declared ids", ({ allTasks }) => {
  const idsOf = (wanted: AccountType, field: string): number[] =>
    allTasks.flatMap(({ type, spec }) => (type === wanted && typeof spec[field] === "number" ? spec[field] : []));
  return { User: idsOf("User", "uid"), Group: idsOf("Group", "gid") };
});

/** The ids that tasks ask for, and that no account has yet. */
export function promisedIds(ctx: Host, accounts: Accounts, type: AccountType): Set<number> {
  const promised = new Set(declaredIds(ctx)[type]);
  for (const { id } of tableOf(accounts, type).values()) promised.delete(id);
  return promised;
}

/** An id for an account that asks for none. The choice is left to the tool, unless it might take a promised one. */
export function chooseId(ctx: Host, accounts: Accounts, type: AccountType, system = false): number | undefined {
  const promised = promisedIds(ctx, accounts, type);
  if (promised.size === 0) return undefined;
  const { hostPath, stats } = ctx.services.root.locate("/etc/login.defs");
  const settings = stats?.isFile() ? readFileSync(hostPath, "utf8") : "";
  const setting = (name: string, otherwise: number): number =>
    Number(new RegExp(`^\\s*${name}\\s+(\\d+)`, "m").exec(settings)?.[1] ?? otherwise);

  const kind = type === "User" ? "UID" : "GID";
  const first = setting(`${kind}_MIN`, 1000);
  const [min, max] = system
    ? [setting(`SYS_${kind}_MIN`, 101), setting(`SYS_${kind}_MAX`, first - 1)]
    : [first, setting(`${kind}_MAX`, 60_000)];
  const isInRange = (id: number): boolean => id >= min && id <= max;
  if (![...promised].some(isInRange)) return undefined;

  // As the tools do, it goes past the ids in use before it fills a gap, where a deleted account may have left files.
  const used = new Set([...tableOf(accounts, type).values()].map(({ id }) => id).filter(isInRange));
  const [start, step] = system ? [max, -1] : [min, 1];
  const beyond = [...used].reduce((far, id) => ((id - far) * step >= 0 ? id + step : far), start);
  for (const from of [beyond, start]) {
    for (let id = from; isInRange(id); id += step) if (!used.has(id) && !promised.has(id)) return id;
  }
  throw new Error(`no ${kind} from ${min} to ${max} is free`);
}

/** Whether a user is declared, and this run is not out to delete it. */
export function isUserKept(ctx: Host, name: string): boolean {
  return ctx.tasks.has(`User/${name}`) && (ctx.operation === "apply" || !ctx.mayWrite(`User/${name}`));
}
