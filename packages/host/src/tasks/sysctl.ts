import { readFileSync, writeFileSync } from "node:fs";
import { type Change, type Changed, type Desired, defineTask, type Spec, UNKNOWN, z } from "@taskwright/core";
import { explained } from "../errors.ts";
import { writesFiles } from "../root/claims.ts";
import type { Place } from "../root/root.ts";
import { reportLeft } from "../system/running.ts";
import { diffFile, secrecy, writeFile } from "./managed-file.ts";
import { checkParents, declaredParents, type Host, locateAs } from "./path-task.ts";

const fields = {
  /** Several values are separated by spaces. */
  value: z.union([
    z.int().transform(String),
    z
      .string()
      .regex(/^[^\r\n\0]*$/, "must be one line")
      .trim()
      .min(1),
  ]),
};

type SysctlSpec = Spec<typeof fields>;

/**
 * A kernel setting, now and at each boot.
 * @example Sysctl("net.ipv4.ip_forward", { value: 1 })
 */
export const Sysctl = defineTask({
  type: "Sysctl",
  spec: fields,
  ...writesFiles(({ name }) => [fileOf(name)]),
  normalizeName(name) {
    if (!/^\w+([./][\w:@-]+)+$/.test(name)) throw new Error('is not the name of a setting, such as "vm.swappiness"');
    return /^\w+\//.test(name) ? swapSeparators(name) : name;
  },
  follows: (ctx: Host, { name }) => declaredParents(ctx, fileOf(name)),
  find: explained((ctx: Host, { name }) => (locateAs(ctx, "File", fileOf(name)).stats ? {} : undefined)),
  diff: explained(diff),
  checkChanges: explained((ctx: Host, { name }: Changed<SysctlSpec, object>) => checkParents(ctx, fileOf(name))),
  render: { local: explained(write) },
});

async function diff(ctx: Host, { name, known: { value }, isSecret }: Desired<SysctlSpec>): Promise<Change[]> {
  const contents = value === undefined ? UNKNOWN : lineFor(name, value);
  const ofFile = await diffFile(ctx, fileOf(name), { contents, ...secrecy(isSecret("value")) });
  const changes = ofFile.map((change) => ({ ...change, path: ["file"] }));
  if (!ctx.services.root.isRunning) {
    reportLeft(ctx, "the live value");
    return changes;
  }
  const before = liveValue(ctx, name);
  const isSet = value !== undefined && before === collapse(value);
  return isSet ? changes : [{ path: ["value"], before, after: value ?? UNKNOWN }, ...changes];
}

async function write(
  ctx: Host,
  { name, spec: { value }, changed, changes, isSecret }: Changed<SysctlSpec, object>,
): Promise<void> {
  // The kernel goes first, so that a value which it refuses is not kept for the next boot.
  if (changed("value")) {
    const { hostPath, stats } = livePlace(ctx, name);
    if (!stats?.isFile()) throw new Error("the kernel has no such setting. Is its module loaded?");
    writeFileSync(hostPath, `${value}\n`);
    const taken = liveValue(ctx, name);
    if (taken !== collapse(value)) throw new Error(`the kernel reports ${value} as ${taken}. Declare it that way`);
  }
  if (changes.some(({ path }) => path[0] === "file"))
    await writeFile(ctx, fileOf(name), { contents: lineFor(name, value), ...secrecy(isSecret("value")) });
}

/** It sorts after `99-sysctl.conf`, and so wins at boot. */
function fileOf(name: string): string {
  return `/etc/sysctl.d/99-taskwright-${encodeURIComponent(name)}.conf`;
}

function lineFor(name: string, value: string): string {
  return `${name} = ${value}\n`;
}

function livePlace({ services: { root } }: Host, name: string): Place {
  return root.locate(`/proc/sys/${swapSeparators(name)}`);
}

function liveValue(ctx: Host, name: string): string | undefined {
  const { hostPath, stats } = livePlace(ctx, name);
  return stats?.isFile() ? collapse(readFileSync(hostPath, "utf8")) : undefined;
}

/** As in sysctl.d, a slash in a dotted name stands for a dot, as in `net.ipv4.conf.eth0/100.forwarding`. */
function swapSeparators(name: string): string {
  return name.replace(/[./]/g, (separator) => (separator === "." ? "/" : "."));
}

function collapse(value: string): string {
  return value.trim().replace(/\s+/g, " ");
}
