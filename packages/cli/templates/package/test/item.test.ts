import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { secret } from "@taskwright/core";
import { checkTask, scratchDirectory } from "@taskwright/testing";
import { AcmeItem, acme } from "../src/index.ts";

test("AcmeItem conforms", async () => {
  const scratch = await scratchDirectory();
  const read = (file: string) => JSON.parse(readFileSync(join(scratch.path, file), "utf8"));

  await checkTask(AcmeItem, {
    context: (tasks) => acme({ dir: scratch.path }, tasks),
    // The first is created, and each later one is an update.
    samples: [{ value: "first value" }, { value: secret("second value") }],
    // These two reach the system without the package's own code.
    list: () => readdirSync(scratch.path).map(read),
    drift: ({ name }) => {
      const file = `${name}.json`;
      writeFileSync(join(scratch.path, file), JSON.stringify({ ...read(file), value: "edited by hand" }));
    },
  });
});
