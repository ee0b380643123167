// Preloaded into the CLI: notes the arguments of every process that it starts in the file $CHILDREN.
const children = require("node:child_process");
const { appendFileSync } = require("node:fs");

const note = (words) => appendFileSync(process.env.CHILDREN, `${words.join(" ")}\n`);

const { spawn } = children.ChildProcess.prototype;
children.ChildProcess.prototype.spawn = function (options) {
  note(options.args);
  return spawn.call(this, options);
};

for (const name of ["spawnSync", "execSync", "execFileSync"]) {
  const original = children[name];
  children[name] = (program, ...rest) => {
    note([program, ...(Array.isArray(rest[0]) ? rest[0] : [])]);
    return original(program, ...rest);
  };
}
require("node:module").syncBuiltinESMExports();
