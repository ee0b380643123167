import { defineConfig } from "@taskwright/core";
import { AcmeItem, acme } from "./src/index.ts";

export default defineConfig({
  name: "acme-name-example",
  contexts: [acme({ dir: "./data" }, [AcmeItem("greeting", { value: "hello" })])],
});
