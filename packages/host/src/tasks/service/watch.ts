import { matchesGlob } from "node:path";
import { defineService, Task } from "@taskwright/core";
import { debtOf } from "../../record/debts.ts";
import { normalizePath } from "../../root/paths.ts";
import type { HostServices } from "../../services.ts";
import { siteOf } from "../../site.ts";
import { mayHold } from "../archive/manifest.ts";
import type { Host } from "../path-task.ts";
import { peek } from "../peek.ts";
import { wordsOf } from "./settings.ts";
import { expectedSettings } from "./sources.ts";
import { COMMAND_KEY } from "./unit.ts";
import { fileNamesOf, unitPath } from "./unit-files.ts";

/** How a service stands to other tasks, by their keys. */
export interface Relations {
  /** Their changes restart it. */
  readonly watches: readonly string[];
  /** Those of them that write its unit or a drop-in, which systemd must then read again. */
  readonly definers: readonly string[];
  /** The files and directories that it watches, declared or not, and those of them that make up its unit. */
  readonly watchedPaths: readonly string[];
  readonly unitPaths: readonly string[];
  /** They run first. */
  readonly requires: readonly string[];
  /** They run first, unless the user has ordered them the other way round. */
  readonly follows: readonly string[];
  readonly owner: string | undefined;
  readonly group: string | undefined;
}

const relations = defineService("service relations", () => new Map<string, Relations>());

export function allRelations(ctx: Host): ReadonlyMap<string, Relations> {
  return ctx.resolve(relations);
}

export function relationsOf(ctx: Host, key: string): Relations {
  const found = ctx.resolve(relations).get(key);
  if (!found) throw new Error(`a Service works only in a context with the host's steps, such as nodeup`);
  return found;
}

/** Makes each task that a service watches write down the restart before it changes anything, whatever its type. */
export function watchTasks(ctx: Host, tasks: readonly Task<HostServices>[]): Task<HostServices>[] {
  const watchers = new Map<string, string[]>();
  const keys = new Set(tasks.map(({ key }) => key));
  const archives = tasks.filter(({ type }) => type === "Archive");
  for (const service of tasks.filter(({ type }) => type === "Service")) {
    const related = relate(ctx, service, keys, archives);
    ctx.resolve(relations).set(service.key, related);
    for (const key of related.watches) watchers.set(key, [...(watchers.get(key) ?? []), service.key]);
  }
  return tasks.map((task) => {
    const services = watchers.get(task.key);
    return services && ctx.services.root.isRunning ? owingRestarts(ctx, task, services) : task;
  });
}

function owingRestarts(host: Host, task: Task, services: readonly string[]): Task<HostServices> {
  const { definition, name, spec, options, original } = task;
  const renderers = typeof definition.render === "function" ? { default: definition.render } : definition.render;
  const render: Record<string, (typeof renderers)[string]> = {};
  for (const [target, renderer] of Object.entries(renderers)) {
    render[target] = async (ctx, changed) => {
      const debts = services.flatMap((key) => [
        ...(relationsOf(host, key).definers.includes(task.key) ? [debtOf(host, key, "reload")] : []),
        debtOf(host, key, "restart"),
      ]);
      if (ctx.target.live) await Promise.all(debts.map((debt) => debt.owe()));
      return renderer(ctx, changed);
    };
  }
  return new Task({ ...definition, render }, name, spec, options, original);
}

function relate(ctx: Host, service: Task, keys: ReadonlySet<string>, archives: readonly Task[]): Relations {
  const { root } = ctx.services;
  const { declared } = siteOf(ctx);
  const keyAt = (path: string | undefined): string[] => {
    const task = path === undefined ? undefined : declared.get(path)?.get(ctx.contextName);
    return task ? [task.key] : [];
  };
  const at = (name: string): string[] => {
    const path = root.tryLocate(name)?.path ?? name;
    const own = keyAt(path);
    const links = name.split("/").map((_, index, steps) => `Symlink/${steps.slice(0, index + 1).join("/")}`);
    const unpacked = own.length > 0 ? [] : archives.filter((archive) => mayHold(ctx, archive, path));
    return [...own, ...links.filter((key) => keys.has(key)), ...unpacked.map(({ key }) => key)];
  };
  const within = (name: string): string[] => {
    const prefix = `${root.tryLocate(name)?.path ?? name}/`;
    return [...at(name), ...[...declared.keys()].filter((path) => path.startsWith(prefix)).flatMap(keyAt)];
  };

  const unitFiles = fileNamesOf(service.name).map(unitPath);
  const { settings, isAbsent } = expectedSettings(ctx, service);
  const programs = settings.flatMap(({ key, words }) => (key === "ExecStart" ? words.slice(0, 1) : []));
  const listed = peek(service.spec.restartOn);
  const explicit = (Array.isArray(listed) ? listed : []).flatMap((item, index) => {
    const found = item instanceof Task ? [item.key] : pathsIn([item]).flatMap(within);
    if (item instanceof Task && item.type === "Directory") found.push(...within(item.name));
    if (found.length > 0 && found.every((key) => keys.has(key))) return found;
    if (ctx.operation === "destroy") return [];
    throw new Error(
      `${service.key}: restartOn[${index}] is neither a task of this context nor a path that one manages`,
    );
  });
  const instance = /@(.*)\./.exec(service.name)?.[1] ?? "";
  const forInstance = (path: string): string => path.replaceAll("%i", () => instance);
  const matching = (path: string): string[] =>
    /[*?[]/.test(path) ? [path, ...declared.keys().filter((each) => matchesGlob(each, path))] : [path];
  const environment = pathsIn(wordsOf(settings, "EnvironmentFile")).map(forInstance).flatMap(matching);
  const inputs = [...pathsIn(programs).map(forInstance), ...environment];
  const dropIns = unitFiles.map((path) => `${path}.d`);
  const writers = [...unitFiles.flatMap(at), ...dropIns.flatMap(within)];
  const watches = [...explicit, ...inputs.flatMap(at), ...writers].filter((key) => key !== service.key);
  const listedPaths = pathsIn(
    [listed].flat().map((item) => (item instanceof Task && item.type === "Directory" ? item.name : item)),
  );
  const resolved = (paths: readonly string[]): string[] => paths.map((path) => root.tryLocate(path)?.path ?? path);

  const mentioned = pathsIn(
    settings.flatMap(({ key, words }) =>
      COMMAND_KEY.test(key) ? words.map((word) => word.replace(/^--?[\w-]+=/, "")) : words,
    ),
  );
  const mounts = [...keys].filter(
    (key) => key.startsWith("BindMount/") && mentioned.some((path) => `BindMount/${path}/`.startsWith(`${key}/`)),
  );
  const ofType = (type: string): string[] => [...keys].filter((key) => key.startsWith(`${type}/`));
  const packages = ofType("Package");
  // The package that brings the unit may start it at once, before the files that it reads are written.
  const isComing = isAbsent && packages.length > 0;
  return {
    watches: [...new Set([...watches, ...mounts, ...(isComing ? packages : [])])],
    // A template's own task reloads systemd.
    definers: writers.filter((key) => !key.startsWith("Service/")),
    watchedPaths: resolved([...listedPaths, ...inputs, ...unitFiles, ...dropIns]),
    unitPaths: resolved([...unitFiles, ...dropIns]),
    requires: watches,
    follows: [...mentioned.flatMap(at), ...mounts, ...packages, ...(isComing ? ofType("File") : [])],
    owner: wordsOf(settings, "User").at(-1),
    group: wordsOf(settings, "Group").at(-1),
  };
}

/** The words that are absolute paths, without the signs that systemd allows in front of one. */
function pathsIn(words: readonly unknown[]): string[] {
  return words.flatMap((word) => {
    const path = typeof word === "string" && /^[-@:+!]*(\/[^\0]*)$/.exec(word)?.[1];
    return path ? normalizePath(path) : [];
  });
}
