import { run } from "@taskwright/core";
import { expect, test } from "vitest";
import { nodeup } from "../src/index.ts";

test("a fleet's nodeup refuses to configure a machine that is not a node", async () => {
  // The stray task stops the run in any case, before it could open this machine's root.
  const contexts = [nodeup({ configBase: "./state" }, [{ expand: (ctx) => [ctx.services.bootConfig && ctx.stray] }])];
  const { errors } = await run({ name: "fleet", contexts }, { target: "direct", env: {} });
  expect(errors).toMatchObject([
    { message: expect.stringContaining("would configure this machine, which is not a node") },
  ]);
});
