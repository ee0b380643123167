import { randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { z } from "@taskwright/core";
import { defineFormat, type Format, unlessInvalid } from "../format.ts";

/** What a lock's file says of the run that made it. */
export interface Holder {
  readonly id: string;
  /** `user@host`. */
  readonly who: string;
  readonly pid: number;
  /** Names the set of processes in which `pid` has its meaning, where the system tells. */
  readonly processes?: string | undefined;
  readonly since: string;
  /** Counts up while the run lives. */
  readonly beat: number;
  readonly released: boolean;
}

export const LOCK: Format<Holder> = defineFormat(
  "lock",
  z.object({
    id: z.string(),
    who: z.string(),
    pid: z.int().positive(),
    processes: z.string().optional(),
    since: z.string(),
    beat: z.int(),
    released: z.boolean(),
  }),
);

export function thisRun(): Holder {
  return {
    id: randomUUID(),
    who: `${unlessInvalid(userInfo)?.username ?? "unknown"}@${hostname()}`,
    pid: process.pid,
    processes: processes(),
    since: new Date().toISOString(),
    beat: 0,
    released: false,
  };
}

export function describeHolder({ who, pid, since }: Holder): string {
  return `${who} (process ${pid}, since ${since})`.replace(/\p{Cc}/gu, "");
}

/** Whether its process is known to have ended, which spares the wait for its lease. */
export function isDead(holder: Holder): boolean {
  if (holder.processes === undefined || holder.processes !== processes()) return false;
  try {
    process.kill(holder.pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** A host's name would not do, since containers can share it. */
function processes(): string | undefined {
  return unlessInvalid(
    () =>
      `${hostname()} ${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${readlinkSync("/proc/self/ns/pid")}`,
  );
}
