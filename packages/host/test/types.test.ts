import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("a task that writes to the keystore does not compile on a node", () => {
  const tsc = join(import.meta.dirname, "../../../node_modules/.bin/tsc");
  const { status, stdout } = spawnSync(tsc, ["-p", join(import.meta.dirname, "types")], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
