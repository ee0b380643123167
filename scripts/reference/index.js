// Writes the generated pages into the directory given, or else docs/reference. The packages must be built.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { commandsPage } from "./commands.js";
import { tasksPage } from "./tasks.js";

const out = process.argv[2] ?? join(import.meta.dirname, "../../docs/reference");

for (const [name, blocks] of Object.entries({ "commands.md": commandsPage(), "tasks.md": await tasksPage() })) {
  writeFileSync(join(out, name), `${blocks.filter(Boolean).join("\n\n")}\n`);
}
