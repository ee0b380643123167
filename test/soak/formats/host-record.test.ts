import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { formatRecord, parseRecord } from "../../../packages/host/src/record/format.ts";
import { exits } from "../../kube/support.ts";
import { project, tree } from "../input/project.ts";

const fixture = readFileSync(new URL("fixtures/record-v1.jsonl", import.meta.url), "utf8");
const RECORD = "node/var/lib/taskwright/shop@nodeup.jsonl";
const linesOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** A root with what the fixture lists, and a config that declares none of it. */
async function site(record) {
  const made = await project({
    "tasks.config.ts": `import { nodeup } from "@taskwright/host";
      export default { name: "shop", contexts: [nodeup({ root: "./node" }, [])] };`,
    [RECORD]: record,
    "node/etc/hosts": "10.0.0.5\tdb # taskwright shop@nodeup\n",
    "node/etc/passwd": "root:*:0:0:root:/root:/bin/sh\nshop:!:999:999::/home/shop:/usr/sbin/nologin\n",
    "node/etc/group": "root:*:0:\nweb:x:2000:shop\nshop:!:999:\n",
    "node/etc/sysctl.d/99-taskwright-vm.swappiness.conf": "",
    "node/etc/systemd/system/shop.service": "",
    "node/usr/bin/apt-get": "",
    "node/var/lib/dpkg/status": "",
    "node/opt/app": "",
    "node/srv/conf": "",
  });
  for (const { add } of linesOf(fixture).filter(({ add }) => add?.type === "Symlink")) {
    mkdirSync(dirname(made.at("node", add.name)), { recursive: true });
    symlinkSync("conf", made.at("node", add.name));
  }
  return made;
}

test("version 1, with every type of entry, is written back as it was", () => {
  expect(linesOf(formatRecord(parseRecord(fixture, "fixture")))).toEqual(linesOf(fixture));
});

test("a destroy knows each thing in version 1, also as an editor saves it", async () => {
  const { tasks } = await site(`\uFEFF${fixture.replaceAll("\n", "\r\n")}`);
  const events = linesOf(exits(0, await tasks(["destroy", "--output=json"])).stdout);
  const outcomes = events.filter(({ type }) => type === "outcome").map(({ status, key }) => `${status} ${key}`);
  const things = [
    "Archive/app",
    "BindMount//srv/data",
    "Directory//srv",
    "File//etc/sysctl.d/99-taskwright-vm.swappiness.conf",
    "File//srv/conf",
    "Group/shop",
    "Group/web",
    "HostsEntry/db",
    "Package/nginx",
    "Service/shop.service",
    "Symlink//srv/current",
    "User/shop",
  ];
  expect(outcomes.sort()).toEqual(things.map((key) => `deleted ${key}`));
});

test.for([
  ["zeros from a power cut", fixture.slice(0, 600).padEnd(fixture.length, "\0"), "is corrupt at line"],
  ["bytes that are not UTF-8", Buffer.from(fixture.replace("/srv/conf", "/srv/c\xffnf"), "latin1"), "is corrupt"],
  ["a field of a later release", fixture.replace('"implied"', '"adopted"'), "is corrupt at line 4"],
  ["a later version", fixture.replace('"version":1', '"version":2'), "has version 2"],
])("a record with %s is refused, and nothing changes", async ([, record, message]) => {
  const { tasks, at } = await site(record);
  const before = tree(at("node"));
  expect(exits(1, await tasks(["destroy", "--yes"])).stderr).toContain(`${RECORD} ${message}`);
  expect(tree(at("node"))).toEqual(before);
});
