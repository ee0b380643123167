import {
  type AccountField,
  type Accounts,
  type GroupEntry,
  lookUp,
  readAccounts,
  type UserEntry,
  unknownAccount,
} from "../root/accounts.ts";
import { type Host, perRoot } from "./turn.ts";

/** The accounts as a dry run would have left them so far. */
class Forecast implements Accounts {
  readonly users: Map<string, UserEntry>;
  readonly groups: Map<string, GroupEntry>;
  #lastId = 0;

  constructor({ users, groups }: Accounts) {
    this.users = new Map(users);
    this.groups = new Map(groups);
  }

  /** Stands for an id that the system has yet to choose, and equals no real one. */
  newId(): number {
    return --this.#lastId;
  }

  addGroup(name: string, id: number = this.newId()): number {
    this.groups.set(name, { id, members: [] });
    return id;
  }

  setMember(user: string, group: string, isMember: boolean): void {
    const entry = this.groups.get(group);
    if (!entry || entry.members.includes(user) === isMember) return;
    const members = isMember ? [...entry.members, user] : entry.members.filter((each) => each !== user);
    this.groups.set(group, { ...entry, members });
  }
}

const forecastFor = perRoot("account forecast", (ctx) => new Forecast(readAccounts(ctx.services.root)));

/** Where a dry run notes what a step would do. A live run has none. */
export function forecastOf(ctx: Host): Forecast | undefined {
  return ctx.dryRun ? forecastFor(ctx) : undefined;
}

/** The accounts at this point of the run, so that a dry run decides as a live one does. */
export function accountsNow(ctx: Host): Accounts {
  return forecastOf(ctx) ?? readAccounts(ctx.services.root);
}

/** Throws for an unknown account, unless a package or command that this dry run has planned might add it. */
export function expectedId(ctx: Host, field: AccountField, account: string | number): number {
  const id = lookUp(accountsNow(ctx), field, account) ?? (mayAddAccounts(ctx) ? forecastOf(ctx)?.newId() : undefined);
  if (id === undefined) throw unknownAccount(ctx.services.root, field, account);
  return id;
}

function mayAddAccounts(ctx: Host): boolean {
  return [...ctx.tasks.values()].some(
    ({ type, key }) =>
      (type === "Package" || type === "Command") && ["created", "updated"].includes(ctx.outcome(key)?.status ?? ""),
  );
}
