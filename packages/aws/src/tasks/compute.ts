import type { AnyTaskType } from "@taskwright/core";
import type { CloudServices } from "../services.ts";

export const computeTypes: readonly AnyTaskType<CloudServices>[] = [];
