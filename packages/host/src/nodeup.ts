import { resolve } from "node:path";
import { type ContextType, defineContext, defineTarget, type Target } from "@taskwright/core";

export const local: Target = defineTarget({ name: "local" });

export const nodeup: ContextType<{ root: string }, { root?: string }> = defineContext({
  kind: "nodeup",
  targets: [local],
  services: ({ root = "/" }, { dir }) => ({ root: () => resolve(dir, root) }),
});
