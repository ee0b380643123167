import { AccessDenied } from "@taskwright/core";
import type { Host } from "../accounts/turn.ts";
import { type Finished, runProgram } from "../system/program.ts";
import { Busy } from "./manager.ts";

const ENV = {
  PATH: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
  HOME: "/root",
  LC_ALL: "C",
  DEBIAN_FRONTEND: "noninteractive",
  APT_LISTCHANGES_FRONTEND: "none",
  APT_LISTBUGS_FRONTEND: "none",
  UCF_FORCE_CONFFOLD: "1",
  NEEDRESTART_MODE: "l",
};

/** In namespaces of its own, a package's script cannot reach the host's processes, mounts or name, nor leave a daemon. */
const UNSHARE = ["unshare", "--mount", "--pid", "--uts", "--ipc", "--fork", "--kill-child"];

const LOCKED =
  /^E: Could not get lock|^dpkg: error: .* (was|is) locked by another process|can't create transaction lock.*temporarily unavailable/m;
const DENIED = /are you root|superuser privilege|Permission denied|Operation not permitted/;

/**
 * Runs one of the root's own programs. Another root is entered first: told only where the root is, this machine's apt
 * and dpkg would run this machine's hooks, and follow links that lead out.
 */
export async function runInside(ctx: Host, argv: readonly string[], { online = false } = {}): Promise<Finished> {
  const { directory } = ctx.services.root;
  const isOther = directory !== "/";
  const proxies = Object.entries(ctx.env).filter(([name]) => /^(https?|ftp|all|no)_proxy$/i.test(name));
  const env = { ...Object.fromEntries(proxies), ...ENV, ...(isOther && { SYSTEMD_OFFLINE: "1" }) };
  const entry = isOther ? [...UNSHARE, ...(online ? [] : ["--net"]), `--root=${directory}`, "--wd=/", "--"] : [];
  const finished = await runProgram({ env, signal: ctx.signal, dir: "/" }, [...entry, ...argv], { accept: "any" });

  const { status, tail } = finished;
  if (status === 0) return finished;
  const lock = tail.split("\n").find((line) => LOCKED.test(line));
  // A package's script may call apt, and meet the lock of our own transaction.
  if (lock && !tail.includes("Errors were encountered while processing")) throw new Busy(lock);
  const isUnentered = tail.startsWith("unshare: ");
  const message = isUnentered ? `cannot run ${argv[0]} inside ${directory}: ${tail}` : tail;
  if (DENIED.test(tail) && (isUnentered || process.geteuid?.() !== 0)) throw new AccessDenied(message);
  if (isUnentered) throw new Error(message);
  return finished;
}

export function failureOf({ status, tail }: Finished): string | undefined {
  return status === 0 ? undefined : tail || `it exited with status ${status}`;
}

/** The output of a read, which must not be taken for empty when it fails. */
export function outputOf(finished: Finished): string {
  if (finished.status !== 0) throw new Error(failureOf(finished));
  return finished.stdout;
}
