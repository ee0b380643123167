// Loads the bundle's chunks with the code that V8 compiled for them at build time, which saves about a third of a short
// run. Node's own compile cache is empty on a fresh CI machine. A cache made by another Node is not found.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { Script } = require("node:vm");

const chunks = new Map();

/** A chunk's name holds the hash of its text, so its cache cannot be stale. */
const cacheOf = (name) => join(__dirname, `${name}.${process.version}-${process.arch}.cache`);

function compile(name) {
  if (!chunks.has(name)) {
    const filename = join(__dirname, name);
    const cachedData = existsSync(cacheOf(name)) ? readFileSync(cacheOf(name)) : undefined;
    chunks.set(name, { filename, script: new Script(readFileSync(filename, "utf8"), { filename, cachedData }) });
  }
  return chunks.get(name);
}

function load(name) {
  if (!name.startsWith("./")) return require(name);
  const chunk = compile(name);
  if (!chunk.module) {
    chunk.module = { exports: {} };
    chunk.script.runInThisContext()(chunk.module, load, pathToFileURL(chunk.filename).href, (url) => import(url));
  }
  return chunk.module.exports;
}

module.exports = { cacheOf, compile, load };
