import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../..");

test("the generated reference is current", async () => {
  await using fresh = await scratchDirectory();
  await runProcess(process.execPath, [join(ROOT, "scripts/reference/index.js"), fresh.path]);
  const pages = (dir) => readdirSync(dir).map((name) => readFileSync(join(dir, name), "utf8"));
  expect(pages(join(ROOT, "docs/reference")).join(""), "run: npm run reference").toBe(pages(fresh.path).join(""));
});
