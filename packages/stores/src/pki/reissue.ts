import { type Change, formatPath } from "@taskwright/core";
import { inspectCertificate } from "./inspect.ts";
import type { Usage } from "./request.ts";

/** Throws if these changes would replace a CA, or make one of a key that servers or clients already hold. */
export function checkReissue(certificate: string, usage: Usage, changes: readonly Change[]): void {
  if (inspectCertificate(certificate).usage === "ca") {
    const differences = changes
      .filter(({ path }) => path[0] !== "signer")
      .map(
        ({ path, before, after }) => `${formatPath(path)} from ${JSON.stringify(before)} to ${JSON.stringify(after)}`,
      );
    throw new Error(
      `a CA is never reissued, since all that trusts it would break, and this would change its ${differences.join(" and ")}. ` +
        "Undo the change, or declare a new CA under another name",
    );
  }
  if (usage === "ca") throw new Error("it is stored as a certificate that is not a CA. Give the CA another name");
}
