import type { AnyTaskType } from "@taskwright/core";
import * as accounts from "./accounts/index.ts";
import * as packages from "./packages/index.ts";
import type { HostServices } from "./services.ts";
import * as tasks from "./tasks/index.ts";

/** The task types that work in every context that manages a root. */
export const hostTypes: readonly AnyTaskType<HostServices>[] = Object.values({ ...tasks, ...accounts, ...packages });
