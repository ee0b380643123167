import { type Spec, Task, z } from "@taskwright/core";
import { unit } from "./unit.ts";

export const serviceFields = {
  /** The unit file, as sections or as text. Without it, the unit comes from elsewhere, such as a package. */
  unit: unit.optional(),
  /** Whether it starts at boot. */
  enabled: z.boolean().optional(),
  running: z.boolean().optional(),
  /** With `false`, a start or restart is only queued. */
  wait: z.boolean().default(true),
  /** Tasks, or paths that tasks manage, whose changes restart it. A directory stands for all that is declared in it. */
  restartOn: z.array(z.custom<Task | string>((item) => item instanceof Task || typeof item === "string")).optional(),
};

export type ServiceSpec = Spec<typeof serviceFields>;
