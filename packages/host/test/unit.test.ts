import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { Service } from "../src/index.ts";
import { formatUnit } from "../src/tasks/service/unit.ts";
import { scratchHost } from "./helpers.ts";

const hasAnalyzer = spawnSync("systemd-analyze", ["--version"]).status === 0;
const AWKWARD = [
  'say "hi"',
  "it's",
  "100%",
  "%n",
  "$HOME",
  "a b",
  "one\nExecStartPre=/bin/false",
  "back\\",
  ";",
  "",
  "é\t",
];

test("values are quoted for their setting", () => {
  const Service = {
    ExecStart: ["/bin/echo", "a b", "$HOME", "%n", 'q"\\', "x\ny", 8],
    ExecStartPre: [[], ["-/bin/true"], [":/bin/echo", "$HOME"]],
    ExecReload: { verbatim: "/bin/kill -HUP $MAINPID" },
    Environment: { A: "$b 1%" },
    ReadWritePaths: ["/a b", "/c"],
    CPUQuota: "20%",
    StandardInputText: "a\\n %n",
    PrivateTmp: true,
    User: undefined,
  };
  expect(formatUnit({ Service }).split("\n")).toEqual([
    "[Service]",
    String.raw`ExecStart=/bin/echo "a b" "$$HOME" "%%n" "q\"\\" "x\u000ay" 8`,
    "ExecStartPre=",
    "ExecStartPre=-/bin/true",
    'ExecStartPre=:/bin/echo "$HOME"',
    "ExecReload=/bin/kill -HUP $MAINPID",
    'Environment="A=$b 1%%"',
    'ReadWritePaths="/a b"',
    "ReadWritePaths=/c",
    "CPUQuota=20%",
    String.raw`StandardInputText=a\\n %%n`,
    "PrivateTmp=true",
    "",
  ]);
});

test.each([
  [{ ExecStart: "/bin/echo hi" }, "unit.Service.ExecStart must be a list of arguments"],
  [{ ExecStart: ['/bin/"'] }, "must start with a program"],
  [{ Environment: "A=1" }, "must be an object"],
  [{ Environment: { "A B": "1" } }, "not a variable's name"],
  [{ User: "a\nExecStart=/bin/false" }, "unit.Service.User cannot hold a line break"],
  [{ "A=b\nC": "1" }, "is not the name of a setting"],
  [{ ReadWritePaths: "/a /b" }, "list of paths"],
])("%j is refused", (Service, message) => {
  expect(() => formatUnit({ Service })).toThrow(message);
});

test.skipIf(!hasAnalyzer)("systemd accepts awkward values, and reads them back as they were", async () => {
  const host = scratchHost();
  const unit = {
    Unit: { Description: `"it's" 100%n $HOME\nback\\`, After: ["a.service", "b.service"] },
    Service: {
      ExecStart: ["/bin/echo", ...AWKWARD],
      Environment: Object.fromEntries(AWKWARD.map((value, index) => [`V${index}`, value])),
      WorkingDirectory: "/srv/a b%n",
      ReadWritePaths: ['/srv/a "b" %n'],
      CPUQuota: "20%",
    },
  };
  expect((await host.apply([Service("shop", { unit })])).ok).toBe(true);
  const verify = (env) =>
    spawnSync("systemd-analyze", ["verify", host.at("/etc/systemd/system/shop.service")], {
      encoding: "utf8",
      env: { PATH: process.env.PATH, TMPDIR: host.dir, ...env },
    });
  const { status, stderr } = verify({});
  expect([status, stderr.split("\n").filter((line) => line.includes("shop"))]).toEqual([0, []]);

  // At this level it prints the unit as it was parsed.
  const { stdout } = verify({ SYSTEMD_LOG_LEVEL: "debug" });
  expect(stdout).toContain(`Description: "it's" 100%n $HOME back\\\n`);
  expect(stdout).toContain("After: a.service");
  for (const [index, value] of AWKWARD.entries()) expect(stdout).toContain(`Environment: V${index}=${value}\n`);
  expect(stdout).toContain("WorkingDirectory: /srv/a b%n\n");
  expect(stdout).toContain('ReadWritePaths: /srv/a "b" %n\n');
  expect(stdout.match(/Command Line: .*/g)).toEqual([
    String.raw`Command Line: /bin/echo "say \"hi\"" "it's" 100% %n "\$\$HOME" "a b" "one\nExecStartPre=/bin/false" "back\\" ";" "" "é\t"`,
  ]);
});
