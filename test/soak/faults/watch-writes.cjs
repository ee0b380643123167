// Preloaded into the CLI. It logs each write under a directory, and can send itself SIGKILL just before the nth.
const fs = require("node:fs");
const childProcess = require("node:child_process");

const { under, killAt, log, run } = JSON.parse(process.env.WATCH_WRITES);
const logFile = fs.openSync(log, "a");
let count = 0;

function wrote(what) {
  fs.writeSync(logFile, `${run} ${what}\n`);
  if (++count === killAt) process.kill(process.pid, "SIGKILL");
}

/** `subjectOf` gives what a call writes to, or nothing if it is no write of interest. */
function watch(owner, names, subjectOf) {
  for (const name of names) {
    const real = owner[name];
    owner[name] = function (...args) {
      const subject = subjectOf(name, ...args);
      if (subject) wrote(`${name} ${subject}`);
      return real.apply(this, args);
    };
  }
}

const isInside = (path) => typeof path === "string" && path.startsWith(under);
const pathOf = (verb, ...args) =>
  verb.startsWith("rm") && !fs.existsSync(args[0]) ? undefined : args.findLast(isInside);
const VERBS = ["mkdir", "rename", "link", "symlink", "unlink", "rm", "rmdir", "chmod", "writeFile"];
watch(fs.promises, VERBS, pathOf);
watch(
  fs,
  VERBS.map((verb) => `${verb}Sync`),
  pathOf,
);
watch(childProcess, ["spawn"], (_, program, args) => {
  const actsOnRoot = !program.includes("esbuild") && !args.includes("show");
  return actsOnRoot && isInside(process.env.SITE_ROOT) && [program, ...args].join(" ");
});

const { open } = fs.promises;
fs.promises.open = async (path, ...rest) => {
  const handle = await open(path, ...rest);
  if (isInside(path)) watch(handle, ["write", "writeFile", "appendFile", "chmod"], () => path);
  return handle;
};
require("node:module").syncBuiltinESMExports();
