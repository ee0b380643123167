import { isAbsolute, relative, resolve } from "node:path";
import type { TaskSource } from "@taskwright/core";
import type { Ctx, Kubernetes } from "./applier.ts";
import { isTemplate } from "./inventory/locate.ts";
import { readAhead } from "./inventory/read-ahead.ts";
import type { ManifestSet } from "./manifest/index.ts";
import type { Peek } from "./manifest/read.ts";
import type { KubernetesObject } from "./object.ts";
import { objectTask } from "./task-type.ts";

export type ManifestText = string | AsyncIterable<Uint8Array | string>;

/** The objects in YAML or JSON files, and in directories of them. Relative paths start at the config's directory. */
export function manifests(...paths: string[]): TaskSource<Kubernetes> {
  if (paths.length === 0 || !paths.every((path) => typeof path === "string" && path !== "")) {
    throw new TypeError('manifests takes one or more paths, as in manifests("./deploy", "./extra.yaml")');
  }
  return source(paths.join(", "), async ({ dir }, peek) => {
    const { readManifests } = await import("./manifest/index.ts");
    return readManifests(
      paths.map((path) => shortest(resolve(dir, path))),
      peek,
    );
  });
}

/** The objects in text, or in a stream such as `process.stdin`, which is read once however often the config runs. */
export function manifestsFrom(input: ManifestText, name = "stdin"): TaskSource<Kubernetes> {
  let set: Promise<ManifestSet> | undefined;
  return source(name, (_, peek) => {
    set ??= readText(input, name, peek);
    return set;
  });
}

export async function readText(input: ManifestText, name: string, peek?: Peek): Promise<ManifestSet> {
  const { parseManifests, readManifestStream } = await import("./manifest/index.ts");
  return typeof input === "string" ? parseManifests(input, name) : readManifestStream(input, name, peek);
}

function source(name: string, read: (ctx: Ctx, peek: Peek) => Promise<ManifestSet>): TaskSource<Kubernetes> {
  return {
    async expand(ctx) {
      const { applier, cluster } = ctx.services;
      cluster.warmUp();
      const set = await read(ctx, readAhead(ctx));
      const local = set.local.map(({ object }) => object as KubernetesObject).filter(isTemplate);
      applier.templates.push(...local);
      for (const problem of set.problems) applier.problems.push(problem);

      const isEmpty = set.manifests.length + local.length + set.problems.length === 0;
      if (isEmpty && ctx.operation === "apply" && !applier.options.allowEmpty) throw emptyInput(name);
      return set.manifests.map(({ object, file, line }) => objectTask({ object }, { source: `${file}:${line}` }));
    },
  };
}

export function emptyInput(name: string): Error {
  return new Error(
    `there are no objects in ${name}, so a prune would delete all that it held. If you mean that, set allowEmpty (--allow-empty)`,
  );
}

/** Paths show in messages, where one from the working directory reads best. */
function shortest(path: string): string {
  const near = relative(process.cwd(), path) || ".";
  return near.startsWith("..") || isAbsolute(near) ? path : near;
}
