import { defineTarget, type Target } from "@taskwright/core";

/** The file system of the machine that the run is on, under the context's root. */
export const local: Target = defineTarget({ name: "local" });
