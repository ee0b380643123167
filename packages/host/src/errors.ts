import { AccessDenied } from "@taskwright/core";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

/** Wraps a step, so that the engine can tell the system's refusals from other failures. */
export function explained<Args extends unknown[], Result>(
  step: (...args: Args) => Result | Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    try {
      return await step(...args);
    } catch (error) {
      if (hasCode(error, "EACCES", "EPERM")) throw new AccessDenied((error as Error).message, { cause: error });
      throw error;
    }
  };
}
