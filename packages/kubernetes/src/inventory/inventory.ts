import type { Setup } from "@taskwright/core";
import { isApiError, TransportError } from "../client/errors.ts";
import type { KubernetesClient } from "../client/index.ts";
import { LockLost } from "../errors.ts";
import { type ObjectId, objectKey } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import type { Contents } from "./format.ts";
import { type Edit, Ledger } from "./ledger.ts";
import type { Location } from "./locate.ts";
import { type Lock, lockOf, newLock, RENEW_EVERY, TRUSTED_FOR } from "./lock.ts";

type Run = Pick<Setup, "env" | "abort">;

/** The inventory during a run. Its writes take turns, and each takes or renews the lock. */
export class Inventory extends Ledger {
  /** Its Namespace is being deleted by this run, so that its vanishing is no fault. */
  goesWithNamespace = false;

  readonly #lock: Omit<Lock, "renewed">;
  readonly #abort: Setup["abort"];
  #queue: Promise<unknown> = Promise.resolve();
  #renewal: NodeJS.Timeout | undefined;
  #renewedAt = 0;
  #lost: LockLost | undefined;

  constructor(client: KubernetesClient, location: Location, stored: KubernetesObject | undefined, run: Run) {
    super(client, location, stored);
    this.#lock = newLock(run.env);
    this.#abort = run.abort;
  }

  /** The lock of another run, as last read. */
  get foreignLock(): Partial<Lock> | undefined {
    const lock = lockOf(this.stored);
    return lock?.run === this.#lock.run ? undefined : lock;
  }

  /** Locks and lists in one write. It gives false, and has reloaded, if another write came first. */
  tryLock(add: readonly ObjectId[]): Promise<boolean> {
    return this.#inTurn(() => this.#commit({ add }));
  }

  /** Comes before each write to an object: it makes sure that the lock is still ours, and that the object is listed. */
  async hold(id?: ObjectId): Promise<void> {
    const isDue = (): boolean =>
      Boolean(this.#lost) ||
      Date.now() - this.#renewedAt > TRUSTED_FOR ||
      (id !== undefined && !this.listed.has(objectKey(id)));
    // A renewal whose reply was slow is already too old to trust.
    for (let tries = 0; tries < 3 && isDue(); tries++)
      await this.#inTurn(async () => isDue() && this.#commitLocked({ add: id && [id] }));
  }

  async record(proofs: Contents["proofs"]): Promise<void> {
    if (proofs.size > 0) await this.#inTurn(() => this.#commitLocked({ proofs }));
  }

  /** The last write, which unlocks. With `remove`, the ConfigMap is deleted if it then lists nothing. */
  finish(edit: Edit, remove: boolean): Promise<void> {
    return this.#inTurn(async () => {
      this.#stopRenewing();
      if (this.#lost || !this.stored) return;
      const isEmpty = [...this.listed.keys()].every((key) => edit.drop?.has(key));
      if (remove && isEmpty) await this.#remove();
      else await this.#commitLocked({ ...edit, unlock: true });
    });
  }

  /** Unlocks after a run that could not finish. Should that fail too, the lock expires. */
  async abandon(): Promise<void> {
    await this.#inTurn(async () => {
      if (this.#renewal) await this.#commit({ unlock: true }).finally(() => this.#stopRenewing());
    }).catch(() => {});
  }

  #inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(step);
    this.#queue = result.catch(() => {});
    return result;
  }

  #stopRenewing(): void {
    clearTimeout(this.#renewal);
    this.#renewal = undefined;
  }

  #renewSoon(delay: number): void {
    this.#stopRenewing();
    const renew = async (): Promise<void> => {
      if (!this.#renewal) return;
      // A renewal that fails is no loss yet: `hold` lets no write pass until one succeeds.
      await this.#commitLocked({}).catch(() => this.#renewal && this.#renewSoon(RENEW_EVERY / 3));
    };
    this.#renewal = setTimeout(() => void this.#inTurn(renew), delay).unref();
  }

  async #commitLocked(edit: Edit): Promise<void> {
    if (this.#lost) throw this.#lost;
    if (this.stored && (await this.#commit(edit))) return;
    this.#stopRenewing();
    if (!this.stored && this.goesWithNamespace) return;
    const holder = this.foreignLock?.holder;
    const how = holder ? `taken by ${holder}` : this.stored ? "rewritten by someone else" : "deleted";
    this.#lost = new LockLost(`lost the lock: ${this} was ${how}. This run has stopped writing; run it again`);
    this.#abort(this.#lost);
    throw this.#lost;
  }

  async #commit(edit: Edit): Promise<boolean> {
    for (;;) {
      const sentAt = Date.now();
      const next = this.edited(edit);
      const lock = edit.unlock ? null : JSON.stringify({ ...this.#lock, renewed: new Date(sentAt).toISOString() });
      try {
        await this.write(next, lock);
        this.#renewedAt = sentAt;
        if (!edit.unlock) this.#renewSoon(RENEW_EVERY);
        return true;
      } catch (error) {
        const mayBeDone = !this.stored && error instanceof TransportError && error.mayHaveArrived;
        if (!mayBeDone && !isApiError(error, 409) && !(this.stored && isApiError(error, 404))) throw error;
      }
      // The write in our way may be our own, whose reply was lost, or one that left our lock in place.
      await this.reload();
      if (lockOf(this.stored)?.run === this.#lock.run) continue;
      const kept = [...(next ?? this).listed.keys()];
      return Boolean(edit.unlock && this.stored) && kept.every((key) => this.listed.has(key));
    }
  }

  async #remove(): Promise<void> {
    await this.erase({ ifUnchanged: true }).catch(async (error) => {
      if (!isApiError(error, 409)) throw error;
      await this.#commitLocked({});
      this.#stopRenewing();
      if (this.stored) await this.erase({ ifUnchanged: false });
    });
  }
}
