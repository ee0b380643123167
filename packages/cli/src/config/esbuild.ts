import { createRequire } from "node:module";

// `import` would first scan all of this CommonJS package for its exports.
export const esbuild: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");

// Importing this file early lets esbuild's process start while ours loads the engine.
void esbuild.initialize({});
