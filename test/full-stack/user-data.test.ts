import { spawnSync } from "node:child_process";
import { nodeUserData, Vpc } from "@taskwright/aws";
import { secret } from "@taskwright/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";

test("users' text stays text in user data", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."'\"\\$ \n*;#%=é(){}~a") });
  const print = ["/usr/bin/printf", "%s\\0"];
  await fc.assert(
    fc.property(text, text, text, (word, path, value) => {
      const before = [
        [...print, word],
        ["/usr/bin/printenv", "-0", "VALUE", "TASKWRIGHT_NODE_GROUP"],
      ];
      const input = nodeUserData({
        group: "web",
        config: `/${path}`,
        before,
        command: print,
        environment: { VALUE: value },
      });
      const { stdout } = spawnSync("/bin/sh", { input, encoding: "utf8", env: {} });
      expect(stdout.split("\0")).toEqual([
        word,
        value,
        "web",
        "run",
        `--config=/${path}`,
        "--target=local",
        "--only=install",
        "",
      ]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  [{ environment: { TOKEN: secret("canary") } }, "environment.TOKEN: cannot be a reference or a secret"],
  [{ before: [["echo", Vpc("main", { cidr: "10.0.0.0/16" }).out.id]] }, "before.0.1: cannot be a reference"],
  [{ environment: { "A B": "" } }, "environment.A B"],
  [{ config: "tasks.config.ts" }, "must be an absolute path"],
  [{ group: "a b" }, "cannot name a node group"],
  [{ befor: [] }, "befor"],
])("refuses bad option %#", (options, message) => {
  expect(() => nodeUserData({ group: "web", config: "/tasks.config.ts", ...options })).toThrow(message);
});
