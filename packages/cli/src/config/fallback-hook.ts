import { registerHooks } from "node:module";
import { ownCopy } from "./own-copies.ts";

/** Lets a task package, which Node loads itself, fall back to the CLI's copies as a config does. */
export function fallBackToOwnCopies(): void {
  registerHooks({
    resolve(specifier, context, next) {
      try {
        return next(specifier, context);
      } catch (error) {
        const url = ownCopy(specifier);
        if (!url) throw error;
        return { url, shortCircuit: true };
      }
    },
  });
}
