import { type Setup, Skip } from "@taskwright/core";

/**
 * The `ready` step of a store's task. A target such as Terraform only writes a description, so there the task finds
 * nothing secret, differs in nothing and ends here as skipped. Its public outputs stay available.
 */
export function skipUnlessLive({ target }: Pick<Setup, "target">, { key }: { key: string }): void {
  if (target.live) return;
  throw new Skip(
    `--target=${target.name} writes no store and gets no secret. Apply it with --target=direct --only ${key}`,
  );
}
