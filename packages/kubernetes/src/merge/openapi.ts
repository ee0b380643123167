import { getField, groupOf } from "../object.ts";

/** GETs a path of the API server as parsed JSON. It must give undefined for a 404 and throw on any other failure. */
export type FetchJson = (path: string) => Promise<unknown>;

/** How a strategic merge patch treats one field. */
export interface PatchSchema {
  /** Any of "merge", "replace" and "retainKeys". */
  readonly strategies: readonly string[];
  readonly mergeKey: string | undefined;
  /** A field of this object, or of the items of this list. */
  field(name: string): PatchSchema | undefined;
}

/** Gives the schema of a kind that takes strategic merge patches, and undefined for others. */
export type PatchSchemas = (apiVersion: string, kind: string) => Promise<PatchSchema | undefined>;

export const STRATEGIC_MERGE_PATCH = "application/strategic-merge-patch+json";

interface TypeName {
  group: string;
  version: string;
  kind: string;
}

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  "x-kubernetes-patch-strategy"?: string;
  "x-kubernetes-patch-merge-key"?: string;
  "x-kubernetes-group-version-kind"?: TypeName[];
}

interface OpenApi {
  paths?: Record<
    string,
    { patch?: { requestBody?: { content?: object }; "x-kubernetes-group-version-kind"?: TypeName } }
  >;
  components?: { schemas?: Record<string, Schema> };
}

/** Reads the server's OpenAPI v3, one document for each API version, on first use. Make one for a run. */
export function patchSchemas(fetchJson: FetchJson): PatchSchemas {
  const cache = new Map<string, Promise<Map<string, PatchSchema>>>();
  return async (apiVersion, kind) => {
    let kinds = cache.get(apiVersion);
    if (!kinds) {
      const path = `/openapi/v3/${groupOf(apiVersion) === "" ? "api" : "apis"}/${apiVersion}`;
      // A new CRD is published a moment after it is served. Until then there is no document, and it needs none.
      kinds = fetchJson(path).then((document) => strategicKinds(document ?? {}, apiVersion));
      cache.set(apiVersion, kinds);
      kinds.catch(() => cache.delete(apiVersion));
    }
    return (await kinds).get(kind);
  };
}

function strategicKinds({ paths = {}, components }: OpenApi, apiVersion: string): Map<string, PatchSchema> {
  const schemas = components?.schemas ?? {};
  const isHere = ({ group, version }: TypeName) => apiVersion === (group ? `${group}/${version}` : version);

  function fieldsOf(schema: Schema): Record<string, Schema> {
    const inner = schema.$ref ? schemas[schema.$ref.replace(/.*\//, "")] : (schema.allOf?.[0] ?? schema.items);
    return schema.properties ?? (inner ? fieldsOf(inner) : {});
  }

  const view = (schema: Schema): PatchSchema => ({
    strategies: schema["x-kubernetes-patch-strategy"]?.split(",") ?? [],
    mergeKey: schema["x-kubernetes-patch-merge-key"],
    field(name) {
      const field = getField(fieldsOf(schema), name);
      return field ? view(field) : undefined;
    },
  });

  const patchable = new Set<string>();
  for (const { patch } of Object.values(paths)) {
    const type = patch?.["x-kubernetes-group-version-kind"];
    if (type && isHere(type) && STRATEGIC_MERGE_PATCH in (patch.requestBody?.content ?? {})) patchable.add(type.kind);
  }
  const kinds = new Map<string, PatchSchema>();
  for (const schema of Object.values(schemas)) {
    for (const type of schema["x-kubernetes-group-version-kind"] ?? []) {
      if (isHere(type) && patchable.has(type.kind)) kinds.set(type.kind, view(schema));
    }
  }
  return kinds;
}
