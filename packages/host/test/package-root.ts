import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRoot, scratchHost } from "./helpers.ts";

/** It takes namespaces, and a temporary directory in which a device works. */
const PROBE = 'd=$(mktemp -d); mknod "$d/null" c 1 3 && true >"$d/null"; s=$?; rm -r "$d"; exit $s';
export const canEnterRoots =
  isRoot &&
  spawnSync("unshare", ["--mount", "--pid", "--uts", "--ipc", "--net", "--fork", "sh", "-c", PROBE]).status === 0;

const APT = [
  ...["apt-get", "apt-cache", "dpkg", "dpkg-deb", "dpkg-split", "dpkg-query", "diff"].map((name) => `/usr/bin/${name}`),
  ...["file", "copy", "store", "gpgv"].map((name) => `/usr/lib/apt/methods/${name}`),
  ...["/bin/tar", "/bin/rm", "/bin/sleep", "/sbin/start-stop-daemon", "/sbin/ldconfig"],
];

export const hasApt = APT.every((path) => existsSync(path));

const librariesOf = new Map();

/** A scratch host with a shell and copies of these programs. */
export function hostWith(programs) {
  const host = scratchHost();
  const all = ["/bin/sh", ...programs];
  if (!librariesOf.has(String(all))) {
    const listing = spawnSync("ldd", all, { encoding: "utf8" }).stdout;
    librariesOf.set(String(all), new Set(listing.match(/\/\S+(?= \(0x)/g)));
  }
  for (const path of [...all, ...librariesOf.get(String(all))]) cpSync(path, host.at(path), { dereference: true });
  mkdirSync(host.at("/dev"));
  execFileSync("mknod", ["--mode=666", host.at("/dev/null"), "c", "1", "3"]);
  return host;
}

/** A scratch host with this machine's apt and dpkg, no packages, and a repository of files. */
export function aptHost() {
  const host = hostWith(APT);
  cpSync("/usr/share/dpkg", host.at("/usr/share/dpkg"), { recursive: true });
  const directories = "tmp etc/apt/apt.conf.d etc/apt/preferences.d etc/apt/sources.list.d var/log/apt var/cache/apt";
  for (const path of `${directories} var/lib/apt var/lib/dpkg/updates var/lib/dpkg/info`.split(" ")) {
    mkdirSync(host.at(path), { recursive: true });
  }
  host.write("/var/lib/dpkg/status", "");
  host.write("/etc/passwd", "root:x:0:0::/root:/bin/sh\n");
  host.write("/etc/group", "root:x:0:\n");
  host.write("/etc/apt/sources.list", "deb [trusted=yes] copy:/repo ./\n");
  host.write("/etc/apt/apt.conf", 'APT::Sandbox::User "root";\nAPT::Update::Pre-Invoke { "echo >>/refreshes"; };\n');
  host.write("/etc/dpkg/dpkg.cfg", 'force-unsafe-io\npre-invoke="echo $DPKG_HOOK_ACTION >>/dpkg-runs"\n');
  const index = new Map();
  const lines = (path) => (existsSync(host.at(path)) ? host.read(path).split("\n").slice(0, -1) : []);
  const inside = (...argv) => execFileSync("/usr/sbin/chroot", [host.root, ...argv], { env: ENV, stdio: "pipe" });

  return {
    ...host,
    inside,
    refreshes: () => lines("/refreshes").length,
    dpkgRuns: (action) => lines("/dpkg-runs").filter((line) => line === action).length,
    installed: () =>
      [
        ...String(spawnSync("dpkg-query", [`--admindir=${host.at("/var/lib/dpkg")}`, "--list"]).stdout).matchAll(
          /^.i +(\S+) +(\S+)/gm,
        ),
      ].map(([, name, version]) => `${name}=${version}`),

    /** Builds a package and adds it to a repository. */
    publish(name, { version = "1", fields = "", files = {}, repository = "/repo", replaces } = {}) {
      const tree = join(host.dir, "build", `${name}_${version}`);
      const control = `Package: ${name}\nVersion: ${version}\nArchitecture: all\nMaintainer: none\nDescription: test\n${fields && `${fields}\n`}`;
      for (const [path, text] of Object.entries({ "DEBIAN/control": control, ...files })) {
        mkdirSync(join(tree, path, ".."), { recursive: true, mode: 0o755 });
        writeFileSync(join(tree, path), text, { mode: 0o755 });
      }
      const file = `${name}_${version}.deb`;
      mkdirSync(host.at(repository), { recursive: true });
      execFileSync("dpkg-deb", ["-Znone", "--build", tree, host.at(`${repository}/${file}`)], { stdio: "pipe" });
      const bytes = readFileSync(host.at(`${repository}/${file}`));
      const hash = createHash("sha256").update(bytes).digest("hex");
      const stanzas = index.get(repository) ?? new Map();
      stanzas.delete(`${name}_${replaces}.deb`);
      stanzas.set(file, `${control}Filename: ./${file}\nSize: ${bytes.length}\nSHA256: ${hash}\n`);
      index.set(repository, stanzas);
      host.write(`${repository}/Packages`, [...stanzas.values()].join("\n"));
    },
  };
}

export const ENV = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin", DEBIAN_FRONTEND: "noninteractive" };
