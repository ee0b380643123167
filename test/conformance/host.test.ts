import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { secret } from "@taskwright/core";
import * as host from "@taskwright/host";
import { Keypair } from "@taskwright/stores";
import { doubles, runningHost } from "../../packages/host/test/doubles.ts";
import { isRoot, scratchHost } from "../../packages/host/test/helpers.ts";
import { aptHost, canEnterRoots, hasApt } from "../../packages/host/test/package-root.ts";
import { expectUntouched } from "../../packages/host/test/this-machine.ts";
import { stores } from "../../packages/stores/test/harness.ts";
import { entriesIn, filesIn, linesOf } from "./files.ts";
import { conformanceOf } from "./suite.ts";

expectUntouched(["/etc/passwd", "/etc/group", "/etc/hosts", "/etc/sysctl.d", "/var/lib/dpkg/status"]);

// A Membership only names a deletion, and cannot be declared.
const conforms = conformanceOf([host], [host.Membership]);

const offline = ({ root, dir }) => ({ context: (tasks) => host.nodeup({ root }, tasks), dir });
const running = ({ root, dir, env }) => ({
  context: (tasks) => host.nodeup({ root, services: { root: new host.Root(root, { doubles }) } }, tasks),
  dir,
  env,
});
const ONLY_ARGUMENTS = { secrets: "it refuses a secret, since its fields become a program's arguments" };
const edit = (site, path, from, to) => site.write(path, site.read(path).replace(from, to));

conforms(host.File, (site = scratchHost()) => ({
  ...offline(site),
  name: "/etc/shop/env",
  samples: [{ contents: "PORT=80\n" }, { contents: secret("TOKEN=canary-in-a-file\n"), mode: 0o600 }],
  list: () => entriesIn(site.at("/etc")),
  drift: ({ name }) => site.write(name, "TOKEN=canary-edited\n", 0o600),
  secrets: () => ["canary-edited"],
}));

conforms(host.Directory, (site = scratchHost()) => ({
  ...offline(site),
  name: "/srv/shop",
  samples: [{}, { mode: 0o750 }],
  list: () => entriesIn(site.at("/srv")),
  drift: ({ name }) => chmodSync(site.at(name), 0o777),
  waive: { secrets: "it has only a mode and an owner" },
}));

conforms(host.Symlink, (site = scratchHost()) => ({
  ...offline(site),
  name: "/opt/current",
  samples: [{ target: "releases/1" }, { target: secret("releases/canary") }],
  list: () => entriesIn(site.at("/opt")),
  drift({ name }) {
    rmSync(site.at(name));
    symlinkSync("elsewhere", site.at(name));
  },
}));

conforms(host.Archive, (site = scratchHost()) => ({
  ...offline(site),
  samples: ["one", "canary-two"].map((version) => {
    const tree = scratchHost();
    for (const path of ["/bin/shop", `/${version.length}.txt`]) tree.write(path, String(version.length));
    execFileSync("tar", ["-czf", join(site.dir, `${version}.tgz`), "-C", tree.root, "."]);
    return { into: "/opt/shop", source: version === "one" ? "one.tgz" : secret(`${version}.tgz`) };
  }),
  list: () => entriesIn(site.at("/opt")),
  drift: () => site.write("/opt/shop/bin/shop", "edited"),
}));

const units = [{ PORT: "80" }, { TOKEN: secret("canary-in-a-unit") }].map((Environment) => ({
  Service: { ExecStart: ["/bin/shop"], Environment },
  Install: { WantedBy: "multi-user.target" },
}));

conforms(host.Service, (site = runningHost()) => ({
  ...running(site),
  samples: units.map((unit) => ({ unit, enabled: true, running: true })),
  list: () => [...filesIn(site.at("/etc")), ...filesIn(site.env.DOUBLES).filter(({ path }) => !path.endsWith("log"))],
  drift: () => site.unset("sample.service.active"),
}));

conforms(
  host.Service,
  (site = scratchHost()) => ({
    ...offline(site),
    samples: units.map((unit) => ({ unit, enabled: true })),
    list: () => entriesIn(site.at("/etc")),
    drift: () => rmSync(site.at("/etc/systemd/system/multi-user.target.wants/sample.service")),
  }),
  { title: "Service, under another root" },
);

conforms(host.Sysctl, (site = runningHost()) => {
  site.write("/proc/sys/kernel/domainname", "(none)\n");
  return {
    ...running(site),
    name: "kernel.domainname",
    samples: [{ value: secret("canary-first") }, { value: secret("canary-domain") }],
    list: () => [...entriesIn(site.at("/etc")), site.read("/proc/sys/kernel/domainname")],
    drift: () => site.write("/proc/sys/kernel/domainname", "other\n"),
  };
});

conforms(host.HostsEntry, (site = scratchHost()) => {
  site.write("/etc/hosts", "127.0.0.1 localhost\n");
  return {
    ...offline(site),
    samples: [{ address: "192.0.2.10" }, { address: secret("192.0.2.20") }],
    list: () => linesOf(site.at("/etc/hosts")),
    drift: () => edit(site, "/etc/hosts", "192.0.2.20", "192.0.2.99"),
  };
});

conforms(host.BindMount, (site = runningHost()) => {
  const source = "/data";
  mkdirSync(site.at(source));
  return {
    ...running(site),
    name: "/srv/shop",
    samples: [{ source }, { source, options: ["ro"] }],
    list: () => linesOf(site.env.MOUNTINFO),
    drift: () => edit(site, "/proc/self/mountinfo", /\bro\b/, "rw"),
    waive: ONLY_ARGUMENTS,
  };
});

conforms(host.Command, (site = runningHost()) => {
  const path = site.at("/done");
  const writing = (TEXT) => ({
    command: ["sh", "-c", 'echo "$TEXT" | tee done'],
    check: ["sh", "-c", 'grep -x "$TEXT" done'],
    env: { TEXT },
  });
  return {
    ...running(site),
    samples: [writing("first"), writing(secret("canary-in-env"))],
    list: () => linesOf(path),
    drift: () => site.write("/done", "edited\n"),
    waive: { delete: "what a command did is never undone" },
  };
});

conforms(host.IssueCert, (site = scratchHost()) => {
  const ca = Keypair("ca", { usage: "ca" });
  const client = { usage: "client", signer: ca.out.name, subject: "node" };
  const configBase = join(site.dir, "state");
  return {
    context: (tasks) => [stores({ configBase }, [ca]), host.nodeup({ root: site.root, configBase }, tasks)],
    name: "/pki/node",
    samples: [client, { ...client, organizations: ["nodes"] }],
    list: () => entriesIn(site.at("/pki")),
    drift: () => chmodSync(site.at("/pki/node.key"), 0o644),
  };
});

conforms(host.KubeConfig, (site = scratchHost()) => ({
  ...offline(site),
  name: "/etc/kubeconfig",
  samples: ["canary-first", "canary-second"].map((token) => ({ server: "https://api.test", token })),
  list: () => entriesIn(site.at("/etc")),
  drift: ({ name }) => edit(site, name, "api.test", "other.test"),
}));

function withAccounts() {
  const site = scratchHost();
  site.write("/etc/passwd", "root:x:0:0:root:/root:/bin/sh\n");
  site.write("/etc/group", "root:x:0:\nadm:x:4:\n");
  site.write("/etc/login.defs", "USERGROUPS_ENAB yes\n");
  return site;
}

conforms(
  host.Group,
  (site = withAccounts()) => ({
    ...offline(site),
    samples: [{ gid: 2000 }],
    list: () => linesOf(site.at("/etc/group")),
    drift: () => edit(site, "/etc/group", /^sample:.*\n/m, ""),
    waive: { update: "its id cannot change, and it has nothing else", secrets: "it has only an id" },
  }),
  { runs: isRoot },
);

conforms(
  host.User,
  (site = withAccounts()) => ({
    ...offline(site),
    samples: [{ system: true }, { shell: "/bin/sh", groups: ["adm"], comment: "A sample" }],
    list: () => [...linesOf(site.at("/etc/passwd")), ...linesOf(site.at("/etc/group"))],
    drift: () => edit(site, "/etc/group", "adm:x:4:sample", "adm:x:4:"),
    waive: ONLY_ARGUMENTS,
  }),
  { runs: isRoot },
);

conforms(
  host.Package,
  (site = aptHost()) => {
    for (const version of ["1", "2"]) site.publish("sample", { version });
    return {
      ...offline(site),
      samples: [{ version: "1" }, { version: "2" }],
      list: site.installed,
      drift: () => site.inside("dpkg", "--install", "/repo/sample_1.deb"),
      waive: ONLY_ARGUMENTS,
    };
  },
  { runs: canEnterRoots && hasApt },
);
