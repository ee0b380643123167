import { type Desired, formatPath, type Path } from "@taskwright/core";

/** Refuses a secret in those places of a spec that become a program's arguments. The default is all places. */
export function checkArguments(
  { secretAt }: Pick<Desired<object>, "secretAt">,
  isArgument: (path: Path) => boolean = () => true,
  advice = "",
): void {
  const exposed = secretAt.find(isArgument);
  if (!exposed) return;
  const problem = `${formatPath(exposed)} is secret, and every user can read a program's arguments`;
  throw new Error(advice ? `${problem}. ${advice}` : problem);
}
