import type { Catalog } from "../client/index.ts";
import { CRD, idOf, type ObjectId, typeOf } from "../id.ts";
import type { KubernetesObject } from "../object.ts";
import { at } from "../status/rules/verdict.ts";

/** What the cluster, and the CRDs about to be applied to it, say of each kind. */
export class Kinds {
  readonly #known = new Map<string, { namespaced: boolean; crd: string }>();
  readonly #apiServices = new Map<string, string>();

  constructor({ resources }: Catalog, declared: readonly KubernetesObject[]) {
    for (const resource of resources) {
      this.#known.set(typeOf(resource), {
        namespaced: resource.namespaced,
        crd: `${resource.plural}.${resource.group}`,
      });
    }
    for (const object of declared) {
      const type = typeOf(idOf(object));
      const group = at(object, "spec.group");
      const kind = at(object, "spec.names.kind");
      if (typeof group !== "string") continue;
      if (type === "APIService") this.#apiServices.set(group, object.metadata.name);
      if (type !== CRD || typeof kind !== "string") continue;
      const namespaced = at(object, "spec.scope") !== "Cluster";
      this.#known.set(typeOf({ group, kind }), { namespaced, crd: object.metadata.name });
    }
  }

  /** Gives a namespaced object its default namespace, and a cluster-scoped one none. An unknown kind stays as it is. */
  place(id: ObjectId, namespace: string): ObjectId {
    const known = this.#known.get(typeOf(id));
    return known ? { ...id, namespace: known.namespaced ? id.namespace || namespace : "" } : id;
  }

  definerOf(id: ObjectId): string | undefined {
    if (typeOf(id) === id.kind) return undefined;
    const apiService = this.#apiServices.get(id.group);
    const crd = this.#known.get(typeOf(id))?.crd;
    return apiService ? `APIService/${apiService}` : crd && `${CRD}/${crd}`;
  }
}
