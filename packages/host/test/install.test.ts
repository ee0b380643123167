import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { run, secret } from "@taskwright/core";
import { expect, test } from "vitest";
import { File, install, Root, Service } from "../src/index.ts";
import { problems, scratchHost } from "./helpers.ts";

const NAME = "taskwright-shop-nodeup.service";
const UNIT = `/etc/systemd/system/${NAME}`;
const ENVIRONMENT = "/etc/taskwright-shop-nodeup.env";
const ODD = `it's "100%" $HOME \${X} %n \\ ;`;

function installer() {
  const host = scratchHost();
  writeFileSync(join(host.dir, ODD), "");
  const config = (options = {}, tasks = []) => ({
    name: "shop",
    dir: host.dir,
    contexts: [install({ root: host.root, config: ODD, command: [process.execPath, ODD], ...options }, tasks)],
  });
  return { ...host, config };
}

test("it writes a private environment file and an enabled unit, converges and is destroyed", async () => {
  const host = installer();
  const extra = Service("extra", { unit: { Service: { ExecStart: ["/bin/true"] } } });
  const environment = { TOKEN: secret("canary"), ODD: `${ODD}\n\`id\``, UNSET: undefined };
  const config = host.config({ environment }, [File("/etc/motd", { contents: "hello" }), extra]);
  const first = await host.apply(config, { env: { TASKWRIGHT_NODE_GROUP: "web", AWS_SECRET_ACCESS_KEY: "inherited" } });
  expect(first).toMatchObject({ ok: true, summary: { created: 4 } });
  expect(inspect(first.outcomes, { depth: null })).not.toContain("canary");
  expect(host.mode(ENVIRONMENT)).toBe(0o600);
  expect(host.read(UNIT)).not.toContain("canary");
  expect(readlinkSync(host.at(`/etc/systemd/system/multi-user.target.wants/${NAME}`))).toBe(UNIT);

  const script = 'set -a; . "$0"; exec "$1" -p "JSON.stringify(process.env)"';
  const { stdout } = spawnSync("/bin/sh", ["-c", script, host.at(ENVIRONMENT), process.execPath], { env: {} });
  expect(JSON.parse(stdout)).toMatchObject({ TOKEN: "canary", ODD: environment.ODD, TASKWRIGHT_NODE_GROUP: "web" });
  expect(host.read(ENVIRONMENT)).not.toMatch(/inherited|UNSET/);

  expect((await host.apply(config, { env: { TASKWRIGHT_NODE_GROUP: "web" }, deletionMode: "all" })).changed).toBe(
    false,
  );
  await host.destroy(config);
  expect(host.list()).toEqual([]);
});

const hasSystemd = spawnSync("systemd-analyze", ["--version"]).status === 0;

test.skipIf(!hasSystemd)("systemd accepts the unit, and reads each word of its command back", async () => {
  const host = installer();
  await host.apply(host.config());
  const verify = (env?) =>
    spawnSync("systemd-analyze", ["verify", "--man=no", host.at(UNIT)], {
      encoding: "utf8",
      env: { ...process.env, ...env },
      maxBuffer: 2 ** 26,
    });
  const { status, stderr } = verify();
  expect([status, stderr.split("\n").filter((line) => line.includes(NAME))]).toEqual([0, []]);

  // systemd prints the words as a shell reads them. It turns $$ into $ only as it starts the command.
  const dump = verify({ SYSTEMD_LOG_LEVEL: "debug" }).stdout;
  const line = /Command Line: (.*--only=nodeup.*)/.exec(dump)[1];
  const words = spawnSync("/bin/sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" }).stdout;
  expect(
    words
      .replace(/\$(\$)/g, "$1")
      .trimEnd()
      .split("\n"),
  ).toEqual([
    process.execPath,
    ODD,
    "run",
    `--config=${join(host.dir, ODD)}`,
    "--target=local",
    "--only=nodeup",
    "--prune",
  ]);
  expect(dump).toMatch(/Type: oneshot\s+Restart: on-failure/);
  expect(dump).not.toMatch(/Before: multi-user.target/);
});

test("it never waits for the unit, which needs the lock that it holds", async () => {
  const host = installer();
  const doubles = join(host.dir, "doubles");
  mkdirSync(doubles);
  // Like a nodeup that waits for the lock, the unit stays "activating" once it is started.
  const double = `#!/bin/sh
case $1 in
show) printf 'LoadState=loaded\\nType=oneshot\\n'; [ ! -e "$0.state" ] || /bin/cat "$0.state" ;;
enable) echo UnitFileState=enabled >>"$0.state" ;;
*start) echo ActiveState=activating >>"$0.state"; echo "$1 $2" >>"$0.log" ;;
esac`;
  writeFileSync(join(doubles, "systemctl"), double, { mode: 0o755 });
  for (const value of ["first", "first", "second"]) {
    const config = host.config({ services: { root: new Root(host.root, { doubles }) }, environment: { value } });
    expect(problems(await run(config, { target: "local" }))).toBe("");
  }
  expect(readFileSync(join(doubles, "systemctl.log"), "utf8")).toBe("start --no-block\nrestart --no-block\n");
});

test.each([
  [{ config: undefined }, "config must name the file that the unit runs"],
  [{ config: "absent.ts" }, "absent.ts does not exist"],
  [{ command: undefined }, "this run is not the tasks command"],
  [{ nodeup: "install" }, "must be the name of a nodeup context"],
  [{ nodeup: "*" }, "must be the name of a nodeup context"],
  [{ environment: { "A\nB": "" } }, "cannot name a variable"],
  [{ environment: { A: "\0" } }, "A must be text"],
  [{ rot: "node" }, 'unknown option "rot"'],
])("bad option %# is refused before any write", async (options, message) => {
  const host = installer();
  const before = host.snapshot();
  expect(problems(await host.apply(host.config(options)))).toContain(message);
  expect(host.snapshot()).toEqual(before);
});
