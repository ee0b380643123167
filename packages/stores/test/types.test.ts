import { join } from "node:path";
import { runProcess } from "@taskwright/testing";
import { expect, test } from "vitest";

test("what writes to a store does not compile where the store is read-only", async () => {
  const tsc = join(import.meta.dirname, "../../../node_modules/.bin/tsc");
  const result = await runProcess(tsc, ["-p", join(import.meta.dirname, "types")], { allowFailure: true });
  expect(result).toMatchObject({ exitCode: 0, stdout: "" });
});
