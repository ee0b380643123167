import { request } from "node:https";
import { text } from "node:stream/consumers";
import { startControlPlane } from "@taskwright/testing";
import { parseJson, stringifyJson } from "../../src/json.ts";
import { clientSidePatch, patchSchemas, withLastApplied } from "../../src/merge/index.ts";

const COLLECTIONS = {
  Deployment: "deployments",
  Service: "services",
  Secret: "secrets",
  ConfigMap: "configmaps",
  Widget: "widgets",
  PodDisruptionBudget: "poddisruptionbudgets",
};

/** A control plane with bare requests, so that these tests depend on nothing but the merge code. */
export async function startCluster() {
  const plane = await startControlPlane();

  function send(method, path, { contentType = "application/json", body = undefined } = {}) {
    const headers = { authorization: `Bearer ${plane.token}`, "content-type": contentType };
    return new Promise((resolve, reject) => {
      request(plane.server + path, { method, headers, ca: plane.authority.cert }, (response) => {
        text(response)
          .then((reply) => resolve({ code: response.statusCode, body: parseJson(reply) }))
          .catch(reject);
      })
        .on("error", reject)
        .end(body && stringifyJson(body));
    });
  }

  const collection = ({ apiVersion, kind, metadata }) =>
    `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}/namespaces/${metadata.namespace}/${COLLECTIONS[kind]}`;
  const pathOf = (object) => `${collection(object)}/${object.metadata.name}`;
  const read = (path) => send("GET", path).then(({ code, body }) => (code === 404 ? undefined : body));
  const get = (object) => read(pathOf(object));
  const patch = (object, query, content) => send("PATCH", `${pathOf(object)}?${query}`, content);
  const schemas = patchSchemas(read);

  /** Our client-side apply. Undefined if it sent nothing. */
  async function apply(manifest, manager = "tasks") {
    const live = await get(manifest);
    const query = `fieldManager=${manager}`;
    if (!live) return send("POST", `${collection(manifest)}?${query}`, { body: withLastApplied(manifest) });
    const content = await clientSidePatch(manifest, live, schemas);
    return content && patch(manifest, query, content);
  }

  const kubectlApply = (items, ...flags) =>
    plane.kubectl(["apply", "-f", "-", ...flags], { input: items.map((item) => stringifyJson(item)).join("\n") });
  const edit = (object, manager, body, contentType = "application/merge-patch+json") =>
    patch(object, `fieldManager=${manager}`, { contentType, body });

  return { plane, get, patch, edit, apply, kubectlApply };
}
