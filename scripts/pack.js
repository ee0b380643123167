// Packs each built package as a tarball, into the directory given or else ./tarballs.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";

const root = join(import.meta.dirname, "..");
const out = resolve(process.argv[2] ?? "tarballs");

// Unlike npm, pnpm gives each tarball the repository's LICENSE.
const pack = ["--recursive", "--filter=./packages/*", "pack", "--pack-destination", out];
execFileSync(join(root, "node_modules/.bin/pnpm"), pack, { cwd: root });
for (const name of readdirSync(out)) console.log(join(out, name));
