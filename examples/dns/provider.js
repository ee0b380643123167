// A stand-in for a DNS provider's REST API, so that the example runs without an account. It keeps records in memory.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const records = new Map();

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  const [, zone, id] = /^\/zones\/([^/]+)\/records(?:\/(.+))?$/.exec(pathname) ?? [];
  if (!zone || (id && !records.has(id))) return undefined;

  if (request.method === "GET") {
    const filters = [["zone", zone], ...searchParams];
    return [...records.values()].filter((record) => filters.every(([field, value]) => record[field] === value));
  }
  const record = records.get(id) ?? { id: randomUUID(), zone };
  if (request.method === "DELETE") records.delete(id);
  else records.set(record.id, Object.assign(record, await json(request)));
  return Object.assign(record, { fqdn: `${record.name}.${zone}` });
}

const server = createServer((request, response) =>
  answer(request).then(
    (reply) => response.writeHead(reply ? 200 : 404).end(JSON.stringify(reply)),
    () => response.writeHead(400).end(),
  ),
);
server.listen(Number(process.argv[2] ?? 8053), "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
