import { type Manager, versionsByName } from "./manager.ts";
import { failureOf, outputOf, runInside } from "./run-inside.ts";

const DNF = ["dnf", "--setopt=obsoletes=False", "--setopt=strict=True"];
const STAGES = {
  download: ["--assumeyes", "--downloadonly"],
  install: ["--assumeyes", "--cacheonly"],
};

export const dnf: Manager = {
  database: ["/var/lib/rpm", "/usr/lib/sysimage/rpm"].flatMap((at) => [`${at}/rpmdb.sqlite`, `${at}/Packages`]),

  async installed(ctx) {
    const list = outputOf(await runInside(ctx, ["rpm", "--query", "--all", "--queryformat=%{NAME} %{EVR}\\n"]));
    const versions = [...parseList(list)];
    return new Map(versions.map(([name, all]) => [name, { version: all.join(", "), isBroken: false }]));
  },

  // A pin may leave out the epoch and the release. A kernel is installed in several versions at once.
  matches: (pin, versions) =>
    versions.split(", ").some((version) => {
      const full = version.includes(":") ? version : `0:${version}`;
      const spelt = pin.includes(":") ? full : full.replace(/^\d+:/, "");
      return spelt === pin || spelt.replace(/-[^-]*$/, "") === pin;
    }),

  refresh: async (ctx) =>
    failureOf(await runInside(ctx, [...DNF, "--assumeyes", "--refresh", "makecache"], { online: true })),

  async available(ctx, names) {
    const query = [...DNF, "--assumeyes", "--quiet", "repoquery", "--queryformat=%{name} %{evr}\\n", ...names];
    return parseList(outputOf(await runInside(ctx, query, { online: true })));
  },

  async install(ctx, packages, stage) {
    const names = packages.map(({ name, version }) => (version === undefined ? name : `${name}-${version}`));
    const finished = await runInside(ctx, [...DNF, "install", ...STAGES[stage], ...names], {
      online: stage === "download",
    });
    return failureOf(finished);
  },

  // dnf would remove whatever needs them, and rpm refuses.
  async simulateRemoval(ctx, names) {
    const failure = failureOf(await runInside(ctx, ["rpm", "--erase", "--test", "--", ...names]));
    return failure && `rpm refuses to remove it:\n${failure}`;
  },

  remove: async (ctx, names) => failureOf(await runInside(ctx, ["rpm", "--erase", "--", ...names])),
};

function parseList(text: string): Map<string, string[]> {
  return versionsByName(text.split("\n").map((line) => line.split(" ")));
}
