/** A kind as the server serves it, in one version. */
export interface Resource {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly apiVersion: string;
  readonly kind: string;
  /** The name in URLs and RBAC rules, such as `deployments`. */
  readonly plural: string;
  readonly namespaced: boolean;
  readonly verbs: readonly string[];
}

/** Names one object; an object's `metadata` will do. The namespace is ignored for a cluster-scoped kind. */
export interface ObjectName {
  readonly name: string;
  readonly namespace?: string;
}

export function groupVersionPath(group: string, version: string): string {
  return group ? `/apis/${segment("group", group)}/${segment("version", version)}` : `/api/${version}`;
}

/** With no namespace, the collection across all namespaces. */
export function collectionPath({ group, version, plural, namespaced }: Resource, namespace?: string): string {
  const scope = namespaced && namespace ? `/namespaces/${segment("namespace", namespace)}` : "";
  return `${groupVersionPath(group, version)}${scope}/${plural}`;
}

/** The collection that an object belongs in. */
export function homePath(resource: Resource, { name, namespace }: ObjectName): string {
  if (resource.namespaced && !namespace) throw new Error(`${resource.kind} "${name}" needs a namespace`);
  return collectionPath(resource, namespace);
}

export function objectPath(resource: Resource, object: ObjectName, subresource?: string): string {
  const path = `${homePath(resource, object)}/${segment(`${resource.kind} name`, object.name)}`;
  return subresource ? `${path}/${segment("subresource", subresource)}` : path;
}

/** The server decodes a path before it routes it, so even encoded these would address something else. */
function segment(what: string, value: string): string {
  if (!value || /^\.\.?$|[/%]/.test(value)) {
    throw new Error(
      `Invalid ${what} ${JSON.stringify(value)}: it may not be empty, "." or "..", or contain "/" or "%"`,
    );
  }
  return encodeURIComponent(value);
}
