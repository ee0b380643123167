import { setTimeout as sleep } from "node:timers/promises";
import type { EC2Client } from "@aws-sdk/client-ec2";
import type { Context, Setup } from "@taskwright/core";
import { type Account, type Connection, connect, regionOf, type Sdk } from "./connect.ts";
import { classify, hasExpired, mayHaveWorked, wasThrottled } from "./errors.ts";
import type { Kind, Tagged } from "./kind.ts";
import { Lag } from "./lag.ts";
import { Table } from "./table.ts";

const CATCH_UP = 30_000;
const TRIES = 4;

/** An EC2 action that `sdk.ts` has the command for. */
export type Action = { [Name in keyof Sdk]: Name extends `${infer Verb}Command` ? Verb : never }[keyof Sdk];
type Command<A extends Action> = InstanceType<Sdk[`${A}Command`]>;
export type Request<A extends Action> = Command<A>["input"];
export type Reply<A extends Action> = Awaited<ReturnType<ReturnType<Command<A>["resolveMiddleware"]>>>["output"];

/** The context of a step that needs nothing but EC2. */
export type Ec2Context = Context<{ readonly cloud: Cloud }>;

/** One context's access to EC2, and what it has read there during the run. */
export class Cloud {
  /** The value of the tag that marks a resource as this context's. */
  readonly owner: string;
  /** The region, unless it is left to the profile. */
  readonly region: string | undefined;
  readonly account: Account;
  readonly lag: Lag = new Lag();
  /** The ids that tasks name as shared. They are never deleted, even if they carry our tags. */
  readonly shared: Set<string> = new Set();

  readonly #setup: Setup;
  readonly #tables = new Map<object, Table<Tagged>>();
  #connection: Promise<Connection> | undefined;
  #unansweredAt = -Infinity;
  #disposed = false;

  constructor(account: Account, setup: Setup) {
    this.owner = `${setup.configName}/${setup.contextName}`;
    this.region = regionOf(account, setup.env);
    this.account = account;
    this.#setup = setup;
  }

  /** The SDK's client, for tasks of your own. It does not retry. */
  async client(): Promise<EC2Client> {
    return (await this.#connect()).writer;
  }

  /** Makes one call. Its errors are the engine's: `TryAgainLater`, `AccessDenied` or a plain failure. */
  async call<A extends Action>(action: A, request: Request<A>, abortSignal?: AbortSignal): Promise<Reply<A>> {
    if (this.#disposed) throw new Error(`${action}: the run has ended`);
    const { sdk, reader, writer } = await this.#connect();
    const client = action.startsWith("Describe") ? reader : writer;
    const command = new sdk[`${action as "CreateVpc"}Command`](request as object);
    for (let tries = 1; ; tries++) {
      try {
        const reply = await client.send(command, { abortSignal });
        this.lag.hasAnswered = true;
        return reply as Reply<A>;
      } catch (thrown) {
        const error = classify(action, thrown as Error, this.lag);
        if (client === writer && mayHaveWorked(error)) this.#unansweredAt = performance.now();
        // These were refused unread. Sending them again here spares the task its earlier calls and a longer pause.
        if (tries < TRIES && hasExpired(error)) await client.config.credentials({ forceRefresh: true });
        else if (tries < TRIES && wasThrottled(error))
          await sleep(Math.random() * 100 * 2 ** tries, undefined, { signal: abortSignal });
        else throw error;
      }
    }
  }

  /** Every page of a Describe. A page may be empty and still have another after it. */
  async pages<A extends Action>(action: A, request: Request<A>): Promise<Reply<A>[]> {
    const pages: Reply<A>[] = [];
    let NextToken: string | undefined;
    do {
      const page = await this.call(action, { ...request, NextToken });
      pages.push(page);
      ({ NextToken } = page as { NextToken?: string });
    } while (NextToken);
    return pages;
  }

  table<Raw extends Tagged>(kind: Kind<Raw>): Table<Raw> {
    if (!this.#tables.has(kind)) this.#tables.set(kind, new Table(this, kind) as unknown as Table<Tagged>);
    return this.#tables.get(kind) as unknown as Table<Raw>;
  }

  /** The task keys of those of these resources that are ours, among the kinds that the run has asked for. */
  async keysOf(ids: readonly (string | undefined)[]): Promise<string[]> {
    const tables = [...this.#tables.values()];
    // A listing that fails is reported by its own type.
    await Promise.allSettled(tables.map((table) => table.listed));
    return ids.flatMap((id) => (id ? tables.flatMap((table) => table.keyOf(id) ?? []) : []));
  }

  /** Waits until reads show all that this run created, since a run that starts before that would create it again. */
  async caughtUp(): Promise<void> {
    const signal = AbortSignal.timeout(CATCH_UP);
    try {
      await Promise.all([...this.#tables.values()].map((table) => table.caughtUp(signal)));
    } catch (error) {
      const why = signal.aborted ? `after ${CATCH_UP / 1000}s` : `(${(error as Error).message})`;
      this.#setup.warn(`EC2 does not show all that was created yet ${why}. Wait a minute before the next run`);
    }
  }

  /** The milliseconds since a write last went unanswered. It may have made something that no read shows yet. */
  get sinceUnanswered(): number {
    return performance.now() - this.#unansweredAt;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#disposed = true;
    (await this.#connection)?.reader.destroy();
  }

  #connect(): Promise<Connection> {
    this.#connection ??= connect(this.account, this.#setup);
    return this.#connection;
  }
}

/**
 * Makes one call on behalf of a task.
 * @example await ec2(ctx, "DeleteVpc", { VpcId })
 */
export function ec2<A extends Action>(ctx: Ec2Context, action: A, request: Request<A>): Promise<Reply<A>> {
  return ctx.services.cloud.call(action, request, ctx.signal);
}
