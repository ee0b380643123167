import { defineConfig, text } from "@taskwright/core";
import { File, nodeup } from "@taskwright/host";

const motd = File("/etc/motd", { contents: "Welcome\n", mode: 0o644 });
// A reference to another task's output is both a value and a dependency.
const settings = File("/etc/app.conf", { contents: text`banner = ${motd.out.path}\n`, mode: 0o644 });

export default defineConfig({
  // The name marks what this config owns, so keep it once you have applied.
  name: "acme-name",
  // Paths are under ./node, so trying this touches nothing else on the machine.
  contexts: [nodeup({ root: "./node" }, [motd, settings])],
});
