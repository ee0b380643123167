import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "@taskwright/testing";
import { expect, test } from "vitest";
import { filesIn, scratch, tasks, work } from "./support.ts";

const CONFIG = `
import { defineConfig } from "@taskwright/core";
import { Archive, nodeup } from "@taskwright/host";
const archive = Archive("shop", { into: "/opt", source: "./shop.tgz" });
export default defineConfig({ name: "shop", contexts: [nodeup({ root: "./node" }, [archive])] });
`;

test("the built CLI unpacks an archive, whose reader it loads on demand", async () => {
  const { path } = await scratch();
  writeFileSync(join(path, "tasks.config.ts"), CONFIG);
  writeFileSync(join(path, "shop"), "1.4");
  await runProcess("tar", ["-czf", "shop.tgz", "shop"], { cwd: path });
  const env = { PATH: process.env.PATH };
  expect(work(await tasks(path, env, "run", "--target=local"))).toEqual(["created nodeup:Archive/shop"]);
  expect(filesIn(join(path, "node/opt"))).toEqual({ shop: "1.4" });
});
