import { join } from "node:path";
import * as stores from "@taskwright/stores";
import { expect, test } from "vitest";
import { scratch } from "./scratch.ts";

const v1 = stores.openConfigBase(join(import.meta.dirname, "fixtures/v1"), { readOnly: true });
const scope = { configName: "shop", contextName: "cloudup" };

test("opens version 1 of what is published to nodes", async () => {
  expect(Object.fromEntries(await stores.readOutputs(v1, scope))).toEqual({
    "Database/main": { outputs: { port: 5432 }, withheld: ["password"] },
    "Subnet/a": { outputs: { id: "subnet-0a1b2c3d" } },
  });
  expect(await stores.listNodeGroups(v1, "shop")).toEqual(["web"]);
  expect(await stores.readNodeConfig(v1, "shop", "web")).toEqual({
    context: "cloudup",
    values: { workers: 4, proxy: null },
  });
});

test("writes it as nodes with an older release expect it", async () => {
  const base = stores.openConfigBase(await scratch());
  await stores.writeOutputs(base, scope, new Map([...(await stores.readOutputs(v1, scope))].reverse()));
  await stores.writeNodeConfig(base, "shop", "web", await stores.readNodeConfig(v1, "shop", "web"));
  const names = await v1.list("published");
  expect(await base.list()).toEqual(names);
  const compact = async (from, name) => JSON.stringify(JSON.parse(await from.read(name)));
  for (const name of names) expect(await compact(base, name)).toBe(await compact(v1, name));
});
