import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN, config, project } from "./project.ts";

/** One task works and one retries until the file `go` exists. A third prints as they do. */
const CONFIG = config(
  `Item("quick", {}),
   Item("working-on-something-with-a-long-name", { async during() { while (!isGo()) await sleep(20); } }),
   Item("waiting", { during() { if (!isGo()) throw new TryAgainLater("the zone is not ready", { after: 100 }); } }),
   Item("chatty", { async during() { await sleep(700); console.log("a word from a task"); } })`,
  `import { existsSync } from "node:fs";
   import { setTimeout as sleep } from "node:timers/promises";
   const isGo = () => existsSync("go");`,
);

/** Applies the config on a real terminal, whose screen can be read. */
function inTmux({ columns = 100, env = "" }) {
  const { dir, write } = project(CONFIG);
  const tmux = (...args) =>
    spawnSync("tmux", ["-u", "-f", "/dev/null", "-S", join(dir, "tmux"), ...args]).stdout.toString();
  onTestFinished(() => void tmux("kill-server"));
  const script = `env CI= NO_COLOR= ${env} "$0" "$1" run --target=direct; echo "exit $?"; sleep 100`;
  tmux("new-session", "-d", "-x", `${columns}`, "-y", "24", "-c", dir, "sh", "-c", script, process.execPath, BIN);
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  async function shows(text) {
    await expect.poll(() => screen(), { timeout: 30_000 }).toMatch(text);
    return screen();
  }
  return { screen, shows, go: () => write({ go: "" }) };
}

describe.skipIf(spawnSync("tmux", ["-V"]).error)("on a terminal", () => {
  test("the view has counts, what runs and what is deferred and why, and leaves no trace", async () => {
    const { screen, shows, go } = inTmux({});
    await shows(
      /a word from a task\n.*Applying .* 2\/4.*\n +1 running, 1 deferred, 2 changed\n +▸ Item\/working-on.*\n +◷ Item\/waiting .*the zone is not ready$/s,
    );
    expect(screen("-e")).toContain("\x1b[");
    go();
    const lines = (await shows("exit 0")).split("\n");
    expect(lines.filter((line) => /created {2}store/.test(line))).toHaveLength(4);
    expect(lines.filter((line) => /Applying|▸|◷|deferred/.test(line))).toEqual([]);
  });

  test("a narrow view never wraps, and NO_COLOR leaves it plain", async () => {
    const { screen, shows } = inTmux({ columns: 32, env: "NO_COLOR=1" });
    await shows(/Applying {2}2\/4.*\n.*1 running.*\n +▸ Item.*….*\n +◷ Item\/waiting.*$/);
    expect(screen("-e")).not.toContain("\x1b[");
  });

  test("in CI there are plain lines instead", async () => {
    const { shows, go } = inTmux({ env: "CI=true" });
    expect(await shows("… Item/waiting  retrying: the zone is not ready")).not.toContain("Applying");
    go();
    await shows("exit 0");
  });
});
