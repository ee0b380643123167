import { delimiter, dirname, join } from "node:path";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../..");
export const PNPM = join(ROOT, "node_modules/pnpm/bin/pnpm.mjs");

/** Packs the built packages into `dir/packages`, and into `dir` the root package, which is what git installs. */
export async function pack(dir) {
  const { stdout } = await runProcess(process.execPath, [join(ROOT, "scripts/pack.js"), join(dir, "packages")]);
  const root = await runProcess(process.execPath, [PNPM, "pack", "--json", "--pack-destination", dir], { cwd: ROOT });
  return { packages: stdout.trim().split("\n"), root: JSON.parse(root.stdout).filename };
}

/** A directory outside the checkout, and a shell there that has this Node, npm, pnpm and nothing of the checkout's. */
export async function elsewhere() {
  const scratch = await scratchDirectory();
  onTestFinished(() => scratch.remove());
  await scratch.write("bin/pnpm", `#!/bin/sh\nexec node '${PNPM}' "$@"\n`, { mode: 0o755 });
  await scratch.write("my shop/package.json", "{}");

  const outside = process.env.PATH.split(delimiter).filter((dir) => !dir.includes("node_modules"));
  // What `npm test` says about the checkout must not reach the installers. The registry's settings may.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_.*(registry|proxy|ca))|NODE_PATH)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [join(scratch.path, "bin"), dirname(process.execPath), ...outside].join(delimiter),
    npm_config_prefer_offline: "true",
  };
  const dir = join(scratch.path, "my shop");
  return {
    dir,
    write: (name, text) => scratch.write(join("my shop", name), text),
    async sh(script, ...args) {
      const result = await runProcess("sh", ["-ec", script, "sh", ...args], { cwd: dir, env, allowFailure: true });
      if (result.exitCode !== 0) throw new Error(`${script} failed:\n${result.stdout}${result.stderr}`);
      return result.stdout;
    },
  };
}
