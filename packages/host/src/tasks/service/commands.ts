import type { Desired } from "@taskwright/core";
import { checkArguments } from "../../system/arguments.ts";
import { settingsOf } from "./settings.ts";
import type { ServiceSpec } from "./spec.ts";
import { COMMAND_KEY } from "./unit.ts";

/** Refuses a secret in one of a unit's commands. */
export function checkCommands({ known: { unit }, secretAt, holdsSecret }: Desired<ServiceSpec>): void {
  // Where a whole unit or section comes from a secret, as text does, only the values tell where the secret went.
  const isWhole = secretAt.some((path) => path[0] === "unit" && path.length <= 2);
  const found = (isWhole ? settingsOf(unit) : []).filter(({ words }) => holdsSecret([...words, words.join(" ")]));
  checkArguments(
    { secretAt: [...secretAt, ...found.map(({ key }) => ["unit", key])] },
    (path) => path.some((step) => COMMAND_KEY.test(`${step}`)),
    "Put it in an EnvironmentFile",
  );
}
