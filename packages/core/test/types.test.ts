import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const dir = join(import.meta.dirname, "types");

test("mistakes fail to compile, with short messages that name them", () => {
  const tsc = join(dir, "../../../../node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, ["-p", ".", "--pretty", "false"], { cwd: dir, encoding: "utf8" });
  const reported = stdout
    .split(/^(?=\S)/m)
    .map((message) => [Number(/^mistakes\.ts\((\d+)/.exec(message)?.[1]), message]);

  const expected = readFileSync(join(dir, "mistakes.ts"), "utf8")
    .split("\n")
    .flatMap((line, index) => {
      const [, message] = line.split(/[,;] \/\/ /);
      return message ? [[index + 1, expect.stringContaining(message)]] : [];
    });
  expect(expected).toHaveLength(9);
  expect(reported).toEqual(expected);
  for (const [, message] of reported) expect(message.length).toBeLessThan(1000);
});
