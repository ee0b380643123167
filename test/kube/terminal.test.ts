import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { BIN, configMap, documents, eventually, exits, job, useCluster } from "./support.ts";

// util-linux's `script` gives a command a terminal.
const hasScript = spawnSync("script", ["--version"], { encoding: "utf8" }).stdout?.includes("util-linux");

describe.skipIf(!hasScript).concurrent("on a terminal", () => {
  const cluster = useCluster();

  /** Runs a command with its manifests piped in. `answer` is called when it asks. */
  async function onTerminal(ns, command, objects, answer?) {
    const INPUT = await cluster.scratch.write(`${ns.namespace}.yaml`, documents(objects));
    const line = `cat "$INPUT" | "$NODE" "$BIN" kube ${command} -n ${ns.namespace} --inventory inv`;
    const env = { ...process.env, ...cluster.plane.env, INPUT, BIN, NODE: process.execPath, SHELL: "/bin/sh" };
    const child = spawn("script", ["-qec", line, "/dev/null"], { env, timeout: 100_000 });
    const closed = once(child, "close");
    let stdout = "";
    child.stdout.on("data", (text) => {
      stdout += text;
    });
    if (answer) {
      await eventually(() => expect(stdout).toContain("[y/N]"));
      child.stdin.write(await answer(stdout));
    }
    const [exitCode] = await closed;
    return { exitCode, stdout };
  }

  test("apply asks only if it would delete, and a no changes nothing", async () => {
    const ns = await cluster.space("asks");
    exits(0, await onTerminal(ns, "apply", [configMap("a"), configMap("b"), configMap("c")]));
    const next = [configMap("a"), configMap("b"), configMap("new")];
    expect(exits(1, await onTerminal(ns, "apply", next, () => "\n")).stdout).toContain("- ConfigMap/asks/c");
    expect(await ns.names("configmaps")).toEqual(["a", "b", "c", "inv"]);
    exits(0, await onTerminal(ns, "apply", next, () => "y\n"));
    expect(await ns.names("configmaps")).toEqual(["a", "b", "inv", "new"]);
    exits(0, await onTerminal(ns, "apply --yes", [configMap("a")]));
    expect(await ns.names("configmaps")).toEqual(["a", "inv"]);
  });

  test("a replacement is asked about too", async () => {
    const ns = await cluster.space("again");
    exits(0, await ns.run("apply", [job("migrate", "app:1")]));
    const result = await onTerminal(ns, "apply --replace Job/again/migrate", [job("migrate", "app:2")], () => "yes\n");
    expect(exits(0, result).stdout).toContain("- Job/again/migrate  (to be created again)");
    expect((await ns.get("job/migrate")).spec.template.spec.containers[0].image).toBe("app:2");
  });

  test.each(["apply --allow-empty", "destroy"])("%s deletes nothing that it did not list", async (command) => {
    const ns = await cluster.space(`late-${command.split(" ")[0]}`);
    exits(0, await ns.run("apply", [configMap("listed"), configMap("reborn")]));
    const result = await onTerminal(ns, command, [], async () => {
      await ns.kubectl(["delete", "configmap/reborn"]);
      exits(0, await ns.run("apply", [configMap("listed"), configMap("reborn"), configMap("late")]));
      return "y\n";
    });
    expect(exits(0, result).stdout).toContain("not listed for confirmation");
    expect(await ns.names("configmaps")).toEqual(["inv", "late", "reborn"]);
    expect(await ns.listed()).toHaveLength(2);
  });
});
