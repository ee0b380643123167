// The least that any tool must do, on one HTTP/2 connection: `floor.js write|read OBJECTS.json`.
import { readFileSync } from "node:fs";
import { connect } from "node:http2";

const [mode, file] = process.argv.slice(2);
const [namespace, ...objects] = JSON.parse(readFileSync(file, "utf8"));
const { clusters, users } = JSON.parse(readFileSync(process.env.KUBECONFIG, "utf8"));
const [{ cluster }, { user }] = [clusters[0], users[0]];
const session = connect(cluster.server, {
  ca: atob(cluster["certificate-authority-data"]),
  cert: atob(user["client-certificate-data"]),
  key: atob(user["client-key-data"]),
  settings: { initialWindowSize: 2 ** 24 },
});
session.on("connect", () => session.setLocalWindowSize(2 ** 26));

function send(headers, body) {
  return new Promise((resolve, reject) => {
    const chunks = [];
    const stream = session.request(headers, { endStream: !body });
    stream
      .on("response", (head) => head[":status"] < 300 || reject(new Error(`${head[":status"]} ${headers[":path"]}`)))
      .on("data", (chunk) => chunks.push(chunk))
      .on("end", () => resolve(chunks))
      .on("error", reject);
    if (body) stream.end(body);
  });
}

function collection({ apiVersion, kind, metadata }) {
  const place = metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
  return `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}${place}/${kind.toLowerCase()}s`;
}

function apply(object) {
  const path = `${collection(object)}/${object.metadata.name}?fieldManager=floor&fieldValidation=Ignore`;
  const headers = { ":method": "PATCH", ":path": path, "content-type": "application/apply-patch+yaml" };
  return send(headers, JSON.stringify(object));
}

if (mode === "write") {
  await apply(namespace);
  const queue = objects.values();
  const work = async () => {
    for (const object of queue) await apply(object);
  };
  await Promise.all(Array.from({ length: 64 }, work));
} else {
  const list = async (path) => JSON.parse(Buffer.concat(await send({ ":path": path })));
  await Promise.all([...new Set([namespace, ...objects].map(collection))].map(list));
}
session.destroy();
