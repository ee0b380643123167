import type { Api } from "./api.ts";
import { ApiError, isApiError, TransportError } from "./errors.ts";
import { badReply } from "./replies.ts";
import { groupVersionPath, type Resource } from "./resource.ts";

/** What the cluster serves. */
export interface Catalog {
  /** Every version of every kind. Within a group, the preferred version comes first. */
  readonly resources: readonly Resource[];
  /** The apiVersions that are registered but do not answer, such as that of an APIService with no backend. */
  readonly unavailable: readonly string[];
}

interface Root {
  kind?: string;
  items?: { metadata?: { name?: string }; versions?: AggregatedVersion[] }[];
  versions?: string[];
  groups?: { name: string; versions: { version: string }[]; preferredVersion?: { version: string } }[];
}

interface AggregatedVersion {
  version: string;
  freshness?: string;
  resources?: { resource: string; responseKind?: { kind?: string }; scope: string; verbs?: string[] }[];
}

interface LegacyVersion {
  resources?: { name: string; kind: string; namespaced: boolean; verbs?: string[] }[];
}

const ACCEPT = ["v2", "v2beta1"]
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat("application/json")
  .join(",");

/** Two requests with aggregated discovery; on an older server, one more for each group version. */
export async function fetchCatalog(api: Api): Promise<Catalog> {
  const parts = (await Promise.all(["/api", "/apis"].map((path) => fetchRoot(api, path)))).flat();
  return {
    resources: parts.flatMap((part) => part.resources),
    unavailable: parts.flatMap((part) => part.unavailable),
  };
}

async function fetchRoot(api: Api, path: string): Promise<Catalog[]> {
  const root: Root = await api.json({ path, accept: ACCEPT });
  if (root.kind === "APIGroupDiscoveryList") {
    return (root.items ?? []).flatMap(({ metadata, versions = [] }) =>
      versions.map((version) => fromAggregated(metadata?.name ?? "", version)),
    );
  }
  if (root.versions) return Promise.all(root.versions.map((version) => fetchLegacy(api, "", version)));
  if (!root.groups) throw badReply(api.server, `something other than API discovery for ${path}`);
  return Promise.all(
    root.groups.flatMap(({ name, versions, preferredVersion }) => {
      const ordered = new Set([...(preferredVersion ? [preferredVersion] : []), ...versions].map((v) => v.version));
      return [...ordered].map((version) => fetchLegacy(api, name, version));
    }),
  );
}

function fromAggregated(group: string, { version, freshness, resources = [] }: AggregatedVersion): Catalog {
  if (freshness === "Stale") return partOf(group, version, undefined);
  const served = resources.flatMap(({ resource, responseKind, scope, verbs = [] }) =>
    responseKind?.kind
      ? [{ kind: responseKind.kind, plural: resource, namespaced: scope === "Namespaced", verbs }]
      : [],
  );
  return partOf(group, version, served);
}

async function fetchLegacy(api: Api, group: string, version: string): Promise<Catalog> {
  try {
    // A dead APIService is common, and must not hold up every run.
    const options = group ? { attempts: 3, stallTimeoutMs: 5000 } : {};
    const { resources }: LegacyVersion = await api.json({ path: groupVersionPath(group, version) }, options);
    const served = (resources ?? [])
      .filter(({ name }) => !name.includes("/"))
      .map(({ name, kind, namespaced, verbs }) => ({ kind, plural: name, namespaced, verbs: verbs ?? [] }));
    return partOf(group, version, served);
  } catch (error) {
    const isOnlyThisGroup = error instanceof TransportError || (error instanceof ApiError && !isApiError(error, 401));
    if (group && isOnlyThisGroup) return partOf(group, version, undefined);
    throw error;
  }
}

type Served = Pick<Resource, "kind" | "plural" | "namespaced" | "verbs">;

function partOf(group: string, version: string, served: Served[] | undefined): Catalog {
  const apiVersion = group ? `${group}/${version}` : version;
  return {
    resources: served?.map((each) => ({ group, version, apiVersion, ...each })) ?? [],
    unavailable: served ? [] : [apiVersion],
  };
}
