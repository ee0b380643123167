import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished, test } from "vitest";

const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(import.meta.dirname, "../../docs/testing.md"), "utf8"));

/** Runs a test file on the built packages. */
async function nodeTest(source) {
  const { path, write, remove } = await scratchDirectory();
  onTestFinished(remove);
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(path, "node_modules"));
  const args = ["--test", "--test-reporter=tap", await write("file.test.mjs", source)];
  return runProcess(process.execPath, args, { env: { ...process.env, TMPDIR: path }, allowFailure: true });
}

test("the manual's example passes under node:test", async () => {
  expect(await nodeTest(example)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("# pass 1") });
});

test("node:test fails with the report when a check cannot be made", async () => {
  const { exitCode, stdout } = await nodeTest(example.replace(/ +drift: .*\n/, ""));
  expect(stdout).toMatch(/File was not checked for drift.*there is no drift function/s);
  expect(exitCode).toBe(1);
});
