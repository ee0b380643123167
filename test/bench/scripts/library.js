// An apply through the library, with no CLI: `library.js DIR NAMESPACE`.
import { run } from "@taskwright/core";
import { kubernetes, manifests } from "@taskwright/kubernetes";

const [dir, namespace] = process.argv.slice(2);
const context = kubernetes({ namespace, inventory: "shop" }, [manifests(dir)]);
const { ok, changed } = await run({ name: "shop", contexts: [context] }, { target: "direct" });
process.exitCode = ok && !changed ? 0 : 1;
