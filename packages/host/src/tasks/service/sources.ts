import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Task } from "@taskwright/core";
import { siteOf } from "../../site.ts";
import type { Host } from "../path-task.ts";
import { peek, peekText } from "../peek.ts";
import { type Setting, settingsOf } from "./settings.ts";
import { fileNamesOf, findUnit, unitPath } from "./unit-files.ts";

/** Where systemd puts the units that it makes itself, as from an init script. */
const RUNTIME_DIRECTORIES = ["system", "transient", "generator", "generator.late"].map(
  (each) => `/run/systemd/${each}`,
);

/** What a service's unit and drop-ins will say after this run, and whether there is no sign of its unit yet. */
export function expectedSettings(ctx: Host, service: Task): { settings: Setting[]; isAbsent: boolean } {
  const { root } = ctx.services;
  const { declared } = siteOf(ctx);
  const taskAt = (path: string): Task | undefined => declared.get(path)?.get(ctx.contextName);
  const paths = fileNamesOf(service.name).map(unitPath);
  const writer = paths.map(taskAt).find(Boolean);
  const unit = writtenBy(ctx, writer) ?? findUnit(root, service.name)?.text;

  const dropIns = paths.flatMap((path) => {
    const { hostPath, stats } = root.locate(`${path}.d`);
    const present = stats?.isDirectory() ? readdirSync(hostPath).map((name) => `${path}.d/${name}`) : [];
    const coming = [...declared.keys()].filter((each) => each.startsWith(`${path}.d/`));
    return [...new Set([...present, ...coming])].filter((each) => each.endsWith(".conf")).sort();
  });
  const texts = dropIns.map((path) => writtenBy(ctx, taskAt(path)) ?? textAt(root.tryLocate(path)?.hostPath));
  return {
    settings: [unit, ...texts].flatMap(settingsOf),
    isAbsent: !writer && unit === undefined && !findUnit(root, service.name, RUNTIME_DIRECTORIES),
  };
}

function writtenBy({ dir }: Host, task: Task | undefined): unknown {
  const source = peekText(task?.spec.source);
  return source ? textAt(resolve(dir, source)) : peek(task?.spec.unit ?? task?.spec.contents);
}

function textAt(hostPath: string | undefined): string | undefined {
  return hostPath && statSync(hostPath, { throwIfNoEntry: false })?.isFile()
    ? readFileSync(hostPath, "utf8")
    : undefined;
}
