import { defineConfig } from "@taskwright/core";
import { nodeup } from "@taskwright/host";
import { proxyFiles } from "./host.ts";

export default defineConfig({ name: "shop", contexts: [nodeup({ root: "./node" }, proxyFiles)] });
