import { run } from "@taskwright/core";
import { describe, expect, test } from "vitest";
import { Package } from "../src/index.ts";
import { problems } from "./helpers.ts";
import { canEnterRoots, hostWith } from "./package-root.ts";

// Doubles. Each file in /repo or /installed is named after a package, and lists its versions.
const DNF = `#!/bin/sh
echo "$*" >>/calls
for word; do case $word in -*) ;; *) if [ "$verb" ]; then names="$names $word"; else verb=$word; fi;; esac; done
for name in $names; do case "$verb $*" in
  repoquery*) if [ -e /repo/$name ]; then while read version; do echo $name $version; done </repo/$name; fi;;
  *--downloadonly*) ;;
  install*) case $name in *-*) echo \${name#*-} >/installed/\${name%%-*};; *) echo 1.0-1 >/installed/$name;; esac;;
esac; done
`;
const RPM = `#!/bin/sh
cd /installed
case "$*" in
  --query*) for name in *; do read version <$name; echo $name $version; done;;
  *--test*lib*) echo "lib is needed by (installed) before-1.0-1" >&2; exit 1;;
  *--test*) ;;
  --erase*) echo "$*" >>/calls; shift; rm "$@";;
esac
`;

function dnfHost() {
  const host = hostWith(["/bin/rm"]);
  host.write("/usr/bin/dnf", DNF, 0o755);
  host.write("/usr/bin/rpm", RPM, 0o755);
  host.write("/installed/before", "1.0-1\n");
  for (const name of ["app", "lib", "tool"]) host.write(`/repo/${name}`, "1.0-1\n2:1.5-3.el9\n");
  return { ...host, calls: (pattern) => host.read("/calls").match(pattern) ?? [] };
}

describe.skipIf(!canEnterRoots)("with doubles of dnf and rpm", () => {
  test("packages go in and out in one transaction, and what is needed or was there stays", async () => {
    const host = dnfHost();
    const tasks = [Package("app", { version: "1.5" }), Package("before"), Package("lib"), Package("tool")];
    expect((await host.apply(tasks, { concurrency: 1 })).summary).toMatchObject({ created: 3, unchanged: 1 });
    expect(host.calls(/(--cacheonly|makecache).*/g)).toEqual(["--cacheonly app-2:1.5-3.el9 lib tool"]);
    expect((await host.plan(tasks)).changed).toBe(false);
    expect(problems(await host.destroy(tasks))).toContain("lib is needed by (installed) before");
    expect([host.calls(/--erase.*/g), host.list("/installed")]).toEqual([["--erase -- app tool"], ["before", "lib"]]);
  });

  test.each([
    ["1.5", true],
    ["1.5-3.el9", true],
    ["2:1.5-3.el9", true],
    ["1:1.5", false],
    ["1", false],
  ])("the pin %s means 2:1.5-3.el9: %s", async (version, isMet) => {
    const host = dnfHost();
    host.write("/installed/app", "2:1.5-3.el9\n");
    expect((await host.plan([Package("app", { version })])).changed).toBe(!isMet);
  });

  test("an unknown name fails alone, after one refresh", async () => {
    const host = dnfHost();
    const result = await run(host.config([Package("nope"), Package("app")]), { target: "local" });
    expect(problems(result)).toBe("no repository has a package named nope");
    expect([result.summary.created, host.calls(/makecache/g).length]).toEqual([1, 1]);
  });
});
