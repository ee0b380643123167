import { readFile, stat } from "node:fs/promises";
import { delimiter, dirname, join, resolve } from "node:path";
import { CORE_SCHEMA, loadAll, mergeTag, type YAMLException } from "js-yaml";
import { LIMITS, MIB } from "../manifest/limits.ts";
import { isJsonObject, type JsonObject } from "../object.ts";
import { describeCause, KubeconfigError } from "./errors.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A mapping in a kubeconfig. Its readers check types, and treat null and "" as absent, as kubectl does. */
export class Section {
  readonly fields: JsonObject;
  readonly #file: string;
  readonly #label: string;

  constructor(fields: JsonObject, file: string, label: string) {
    this.fields = fields;
    this.#file = file;
    this.#label = label;
  }

  error(problem: string): KubeconfigError {
    return new KubeconfigError([this.#file, this.#label, problem].filter(Boolean).join(": "));
  }

  text(key: string): string | undefined {
    return this.#toText(key, this.fields[key]) || undefined;
  }

  texts(key: string): string[] {
    return this.#list(key).map((item) => this.#toText(key, item));
  }

  flag(key: string): boolean {
    const value = this.text(key) ?? "false";
    if (/^(true|yes|on|y)$/i.test(value)) return true;
    if (/^(false|no|off|n)$/i.test(value)) return false;
    throw this.error(`${key} must be true or false`);
  }

  /** A path, which is relative to the file that holds it. */
  path(key: string): string | undefined {
    const path = this.text(key);
    return path && resolve(dirname(this.#file), path);
  }

  /** The contents of `<key>-data`, or else of the file that `<key>` names. */
  async pem(key: string): Promise<string | undefined> {
    const data = this.text(`${key}-data`);
    const path = this.path(key);
    if (!data && !path) return undefined;
    const pem = data
      ? Buffer.from(data, "base64").toString()
      : await readFile(path as string, "utf8").catch((error) => {
          throw this.error(`cannot read ${key}: ${describeCause(error)}`);
        });
    if (!pem.includes("-----BEGIN "))
      throw this.error(data ? `${key}-data is not PEM in base64` : `${path} is not PEM`);
    return pem;
  }

  section(key: string, label: string = this.#label): Section | undefined {
    const value = this.fields[key];
    return value == null ? undefined : this.#toSection(key, value, label);
  }

  sections(key: string): Section[] {
    return this.#list(key).map((item) => this.#toSection(`each of ${key}`, item, this.#label));
  }

  #toSection(key: string, value: unknown, label: string): Section {
    if (!isJsonObject(value)) throw this.error(`${key} must be a mapping`);
    return new Section(value, this.#file, label);
  }

  #toText(key: string, value: unknown): string {
    if (value != null && typeof value === "object") throw this.error(`${key} must be text`);
    return String(value ?? "");
  }

  #list(key: string): unknown[] {
    const value = this.fields[key] ?? [];
    if (!Array.isArray(value)) throw this.error(`${key} must be a list`);
    return value;
  }
}

export interface Kubeconfig {
  /** Where we looked, found or not. */
  readonly files: readonly string[];
  readonly currentContext: string | undefined;
  readonly contexts: ReadonlyMap<string, Section>;
  readonly clusters: ReadonlyMap<string, Section>;
  readonly users: ReadonlyMap<string, Section>;
}

/** Reads the explicit file, else the `KUBECONFIG` list, else `~/.kube/config`. The first file to set a name wins. */
export async function loadKubeconfig(explicit: string | undefined, env: Environment): Promise<Kubeconfig> {
  if (explicit && env.TASKWRIGHT_SANDBOX && resolve(explicit) !== env.KUBECONFIG) {
    throw new KubeconfigError(
      `${explicit} would lead out of the sandbox. Name no kubeconfig here, so that KUBECONFIG counts`,
    );
  }
  const home = env.HOME || env.USERPROFILE;
  const listed = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : [home ? join(home, ".kube", "config") : ""];
  const files = (explicit ? [explicit] : listed).filter(Boolean).map((file) => resolve(file));
  const documents = await Promise.all(files.map((file) => readDocument(file, Boolean(explicit))));
  const merged = (kind: string) => new Map(documents.toReversed().flatMap((document) => [...named(document, kind)]));
  return {
    files,
    currentContext: documents.map((document) => document.text("current-context")).find(Boolean),
    contexts: merged("context"),
    clusters: merged("cluster"),
    users: merged("user"),
  };
}

function named(document: Section, kind: string): Map<string, Section> {
  const entries = new Map<string, Section>();
  for (const entry of document.sections(`${kind}s`)) {
    const name = entry.text("name") ?? "";
    if (entries.has(name)) throw document.error(`two ${kind}s are named "${name}"`);
    entry.fields[kind] ??= {};
    entries.set(name, entry.section(kind, `${kind} "${name}"`) as Section);
  }
  return entries;
}

async function readDocument(file: string, required: boolean): Promise<Section> {
  if (((await stat(file).catch(() => undefined))?.size ?? 0) > LIMITS.fileBytes)
    throw new KubeconfigError(`The kubeconfig ${file} is over the limit of ${LIMITS.fileBytes / MIB} MiB`);
  const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT" && !required) return "";
    throw new KubeconfigError(`Cannot read the kubeconfig ${file}: ${describeCause(error)}`);
  });
  const document = parse(text, file) ?? {};
  if (!isJsonObject(document) || (document.kind ?? "Config") !== "Config") {
    throw new KubeconfigError(`${file} is not a kubeconfig`);
  }
  return new Section(document, file, "");
}

function parse(text: string, file: string): unknown {
  try {
    return loadAll(text, { schema: CORE_SCHEMA.withTags(mergeTag), json: true })[0];
  } catch (error) {
    // The parser's own message quotes the file, and the file holds credentials.
    const { mark, reason } = error as YAMLException;
    throw new KubeconfigError(`${file}:${(mark?.line ?? 0) + 1}: invalid YAML: ${reason.split(/["!]/)[0]?.trim()}`);
  }
}
