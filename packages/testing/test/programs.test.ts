import { readFile, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findPrograms, MissingPrograms, scratchDirectory } from "../src/index.ts";

const toolset = { programs: ["server", "client"], packages: ["suite=1.2"] } as const;

/** A machine whose PATH holds only what the test puts there. */
async function machine() {
  const home = await scratchDirectory();
  onTestFinished(home.remove);
  const program = (name, script = "") =>
    home.write(name, `#!/bin/sh\nPATH=/usr/bin:/bin\n${script}\n`, { mode: 0o755 });
  const installer = (name, last = "") =>
    program(
      `bin/${name}`,
      `echo "$@" >> "$HOME/log"; mkdir -p "$5/bin"; touch "$5/bin/server" "$5/bin/client"; sleep 0.1; ${last}`,
    );
  const installs = async () => (await readFile(join(home.path, "log"), "utf8")).trim().split("\n");
  return { home, program, installer, installs, env: { HOME: home.path, PATH: join(home.path, "bin") } };
}

test("programs come from PATH, and first from beside the leading one", async () => {
  const { home, program, env } = await machine();
  await program("bin/client");
  await symlink(await program("suite/server"), join(home.path, "bin/server"));
  expect((await findPrograms(toolset, { env })).client).toBe(join(home.path, "bin/client"));
  const matching = await program("suite/client");
  expect((await findPrograms(toolset, { env })).client).toBe(matching);
});

test("with no installer, the error says what to install", async () => {
  const { program, env } = await machine();
  await program("bin/client");
  const error = await findPrograms(toolset, { env }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(MissingPrograms);
  expect(error.message).toMatch(/Cannot find server\. .*micromamba or conda.*suite=1\.2/);
});

test.each(["micromamba", "conda"])(
  "%s installs once for callers at the same time, from conda-forge alone",
  async (name) => {
    const { installer, installs, env } = await machine();
    await installer(name);
    const [first, second] = await Promise.all([findPrograms(toolset, { env }), findPrograms(toolset, { env })]);
    const onProgress = vi.fn();
    expect([second, await findPrograms(toolset, { env, onProgress })]).toEqual([first, first]);
    expect(await installs()).toEqual([expect.stringContaining("--override-channels --channel conda-forge suite=1.2")]);
    expect(onProgress).not.toHaveBeenCalled();
  },
);

test("an interrupted install is done again", async () => {
  const { installer, installs, env } = await machine();
  await installer("micromamba", "echo no space >&2; kill -9 $$");
  await expect(findPrograms(toolset, { env })).rejects.toThrow("no space");
  await installer("micromamba");
  const onProgress = vi.fn();
  await findPrograms(toolset, { env, onProgress });
  expect(await installs()).toHaveLength(2);
  expect(onProgress).toHaveBeenCalledWith(expect.stringContaining("Installing suite=1.2"));
});
