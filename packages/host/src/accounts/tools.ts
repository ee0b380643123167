import { accessSync, chmodSync, constants, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AccessDenied, TryAgainLater } from "@taskwright/core";
import { FIRST_ACCOUNTS } from "../root/accounts.ts";
import { missingParents } from "../root/root.ts";
import { runProgram } from "../system/program.ts";
import type { Host } from "./turn.ts";

/** An option is left out when its value is `undefined` or `false`. */
type Options = Readonly<Record<string, string | number | boolean | undefined>>;

/** Runs `useradd` or one of its kin. With `--root`, they call `chroot` before they open any account file. */
export async function runTool(ctx: Host, tool: string, options: Options, name: string): Promise<void> {
  const { root } = ctx.services;
  if (process.geteuid?.() !== 0) throw new AccessDenied(`only root can run ${tool}`);
  await provideFiles(ctx);
  const all: Options = { root: root.directory !== "/" && root.directory, ...options };
  const flags = Object.entries(all).flatMap(([flag, value]) => {
    if (value === undefined || value === false) return [];
    // The tools look for --root among all their arguments, so a value is never an argument of its own.
    if (value === true) return `--${flag}`;
    return flag === "root" || value === "" ? [`--${flag}`, `${value}`] : `--${flag}=${value}`;
  });
  const env = { PATH: `${ctx.env.PATH ?? ""}:/usr/sbin:/usr/bin:/sbin:/bin`, LC_ALL: "C" };
  const caller = { env, signal: ctx.signal, dir: "/" };
  const { status, tail } = await runProgram(caller, [tool, ...flags, "--", name], { accept: "any" });
  if (status === 0) return;
  // They say the same of a read-only file system, which no wait would cure.
  accessSync(root.locate("/etc").hostPath, constants.W_OK);
  throw /cannot lock/.test(tail) ? new TryAgainLater(tail) : new Error(tail || `${tool} exited with status ${status}`);
}

/** The tools need both files. They are not recorded as ours, since others may add to them. */
async function provideFiles({ services: { root, ledger } }: Host): Promise<void> {
  for (const [file, text] of Object.entries(FIRST_ACCOUNTS)) {
    const place = root.locate(file);
    if (place.stats) continue;
    for (const { hostPath } of missingParents(place)) {
      mkdirSync(hostPath);
      chmodSync(hostPath, 0o755);
    }
    const temp = join(dirname(place.hostPath), basename(await ledger.tempPathIn(dirname(place.path))));
    writeFileSync(temp, text, { flag: "wx", flush: true });
    chmodSync(temp, 0o644);
    if (!root.locate(file).stats) renameSync(temp, place.hostPath);
  }
}
