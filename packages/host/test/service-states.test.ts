import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Directory, File, Service } from "../src/index.ts";
import { runningHost } from "./doubles.ts";
import { problems, scratchHost } from "./helpers.ts";

const UNITS = "/etc/systemd/system";
const file = (path, contents = "") => File(path, { contents });
const watching = (...names) => [
  Service("shop", { running: true, restartOn: ["/conf"] }),
  Directory("/conf"),
  ...names.map((name) => file(name)),
];

test("pruning a file that it watches restarts it once, also beside other changes", async () => {
  const host = runningHost();
  const dropIn = `${UNITS}/shop.service.d/a.conf`;
  await host.apply(watching("/conf/a", "/conf/b", "/other", dropIn));
  host.calls();
  await host.prune(watching("/conf/a", "/conf/b", dropIn));
  await host.apply(watching("/conf/a", dropIn));
  expect(host.calls()).toEqual([]);

  const { warnings } = await host.prune(watching("/conf/a", dropIn));
  expect([host.calls(), warnings[0].message]).toEqual([["restart shop.service"], expect.stringContaining("restarts")]);
  await host.prune(watching("/conf/renamed"));
  expect(host.calls()).toEqual(["daemon-reload", "restart shop.service"]);
  expect((await host.plan(watching("/conf/renamed"))).changed).toBe(false);
});

test("a restart after pruning that fails stays owed", async () => {
  const host = runningHost();
  await host.apply(watching("/conf/a"));
  host.set("fail-restart");
  const result = await host.attempt(watching(), { deletionMode: "all" });
  expect([result.ok, existsSync(host.at("/conf/a"))]).toEqual([false, false]);
  expect(problems(result)).toContain("Service/shop.service: ");
  host.unset("fail-restart");
  host.calls();
  await host.apply(watching());
  expect(host.calls()).toEqual(["restart shop.service"]);
});

test("a file that its lifecycle keeps from changing restarts nothing", async () => {
  const host = runningHost();
  await host.apply(watching("/conf/a"));
  host.calls();
  const differing = File("/conf/a", { contents: "new" }, { lifecycle: "ExistsAndWarnIfChanges" });
  expect((await host.apply([...watching(), differing])).changed).toBe(false);
  expect(host.calls()).toEqual([]);
});

test("systemd reads a changed drop-in of a unit that is not running, such as a timer's", async () => {
  const host = runningHost();
  await host.apply([Service("backup", {}), file(`${UNITS}/backup.service.d/a.conf`)]);
  expect(host.calls()).toEqual(["daemon-reload"]);
});

test("instances of our template are stopped and disabled before it goes", async () => {
  const host = runningHost();
  const template = Service("shop@", { unit: "[Install]\nWantedBy=multi-user.target\n" });
  await host.apply([template, Service("shop@a", { running: true, enabled: true })]);
  host.calls();
  const { outcomes } = await host.destroy([]);
  expect(outcomes.map(({ key }) => key)).toEqual(["Service/shop@a.service", template.key]);
  expect(host.calls().slice(0, 2)).toEqual(["stop shop@a.service", "disable shop@a.service"]);
});

test("one that keeps crashing is not running, unless it is not waited for", async () => {
  const host = runningHost();
  host.set("shop.service.extra", "ActiveState=activating\nSubState=auto-restart\nResult=exit-code\n");
  expect(problems(await host.attempt([Service("shop", { running: true })]))).toContain("is not running");
  expect((await host.plan([Service("shop", { running: true, wait: false })])).changed).toBe(false);
});

test("a masked unit is refused in the plan, and under another root", async () => {
  const [host, other] = [runningHost(), scratchHost()];
  host.set("shop.service.extra", "LoadState=masked\nUnitFileState=masked\n");
  expect(problems(await host.apply([Service("shop", { running: true })]))).toContain("is masked");
  expect((await host.apply([Service("shop", { running: false, enabled: false })])).ok).toBe(true);

  other.write("/lib/systemd/system/shop.service", "[Install]\nWantedBy=multi-user.target\n");
  mkdirSync(other.at(UNITS), { recursive: true });
  symlinkSync("/dev/null", other.at(`${UNITS}/shop.service`));
  expect(problems(await other.apply([Service("shop", { enabled: true })]))).toContain("is masked");
});
