import { isJsonObject, type JsonObject, type KubernetesObject } from "../object.ts";
import { Builder } from "./build.ts";
import { LIMITS, MIB } from "./limits.ts";
import { type ManifestProblem, type Source, YamlError } from "./problem.ts";
import { splitDocuments } from "./split.ts";
import { objectProblems, settleBlanks, typeName } from "./validate.ts";

export const LOCAL_CONFIG = "config.kubernetes.io/local-config";

export interface Manifest<T = KubernetesObject> extends Source {
  object: T;
}

export interface ManifestSet {
  /** The valid objects in input order, with Lists unpacked. */
  manifests: Manifest[];
  /** Objects with the local-config annotation, whatever its value. They are neither checked nor to be applied. */
  local: Manifest<JsonObject>[];
  /** If there is any, `manifests` is incomplete, and applying it could prune what could not be read. */
  problems: ManifestProblem[];
}

export const TOO_LARGE: string = `the input is over the limit of ${LIMITS.fileBytes / MIB} MiB for one file; split it`;

export function unreadable(file: string, message: string): ManifestSet {
  return { manifests: [], local: [], problems: [{ file, message }] };
}

/** Reads the objects in YAML or JSON text. `file` is the name to report it under. */
export function parseManifests(text: string, file = "stdin"): ManifestSet {
  const steps = parseInSteps(text, file);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same, with a pause after each document. It yields the document's value. */
export function* parseInSteps(text: string, file: string): Generator<unknown, ManifestSet> {
  if (text.length > LIMITS.fileBytes) return unreadable(file, TOO_LARGE);
  const set: ManifestSet = { manifests: [], local: [], problems: [] };
  const builder = new Builder();

  function collect(object: unknown, line: number): void {
    const report = (message: string) => void set.problems.push({ file, line, message });
    if (set.problems.length >= LIMITS.problems) return;
    if (!isJsonObject(object)) report(`expected an object with apiVersion and kind, but found ${typeName(object)}`);
    else if (isLocal(object)) set.local.push({ object, file, line });
    else if (isList(object)) {
      const items = object.items ?? [];
      if (!Array.isArray(items)) report(`items must be a list, not ${typeName(items)}`);
      else for (const item of items) collect(typed(item, object), builder.itemLines.get(item) ?? line);
    } else {
      settleBlanks(object);
      const problems = objectProblems(object);
      if (problems.length === 0) set.manifests.push({ object: object as KubernetesObject, file, line });
      problems.forEach(report);
    }
  }

  let documents = 0;
  for (const piece of splitDocuments(text)) {
    if (documents++ > LIMITS.documents)
      return unreadable(file, `the input is over the limit of ${LIMITS.documents} documents for one file; split it`);
    try {
      for (const { value, line } of builder.build(piece)) {
        collect(value, line);
        yield value;
      }
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      set.problems.push({ file, line: error.line, message: error.reason });
    }
    if (set.problems.length >= LIMITS.problems) {
      set.problems.push({ file, message: `read no further after ${LIMITS.problems} problems` });
      break;
    }
  }
  return set;
}

function isLocal({ metadata }: JsonObject): boolean {
  return isJsonObject(metadata) && isJsonObject(metadata.annotations) && LOCAL_CONFIG in metadata.annotations;
}

/** A custom kind may end in "List" too; it has no `items`. */
function isList(object: JsonObject): boolean {
  return typeof object.kind === "string" && object.kind.endsWith("List") && "items" in object;
}

/** The server leaves the type out of the items of a list such as a ConfigMapList. */
function typed(item: unknown, list: JsonObject): unknown {
  if (!isJsonObject(item) || item.kind || item.apiVersion) return item;
  return { ...item, apiVersion: list.apiVersion, kind: String(list.kind).slice(0, -"List".length) };
}
