import type { Ctx, Scene } from "../applier.ts";
import { isApiError, TransportError } from "../client/errors.ts";
import type { Resource, WriteOptions } from "../client/index.ts";
import { isRestless } from "../failures.ts";
import { holdLock } from "../inventory/hold.ts";
import type { KubernetesObject } from "../object.ts";
import { DEFAULT_FIELD_MANAGER } from "../options.ts";
import { scrubber } from "../scrub.ts";
import type { Member } from "../set/member.ts";

/** One object on its way to the server. */
export interface Step {
  readonly ctx: Ctx;
  readonly scene: Scene;
  readonly member: Member;
  readonly resource: Resource;
  readonly manifest: KubernetesObject;
}

/** What a diff has found to do. */
export interface Write {
  /** What the server says the object would become. */
  readonly predicted?: KubernetesObject;
  /** Why it must not be done. The changes are reported all the same. */
  readonly refusal?: Error | undefined;
  commit(): Promise<KubernetesObject>;
}

export const managerOf = ({ options }: Scene): string => options.fieldManager ?? DEFAULT_FIELD_MANAGER;

export function writeOptions({ ctx, scene, member, manifest }: Step, dryRun = false): WriteOptions {
  const onWarning = (message: string): void => ctx.warn(scrubber(manifest)?.(message) ?? message);
  // An APIService has a way around a broken stream, and need not sit through all the client's tries.
  const attempts = manifest.kind === "APIService" ? 2 : undefined;
  const beforeRetry = dryRun ? undefined : () => holdLock(scene, member.id, "apply");
  return { fieldManager: managerOf(scene), dryRun, signal: ctx.signal, onWarning, attempts, beforeRetry };
}

/** Ties a write to the object that the policy and the diff saw. One that never holds still is tied by its uid alone. */
export function preconditions({ scene, member }: Step, { metadata }: KubernetesObject, strict = false): object {
  return {
    uid: metadata.uid,
    resourceVersion: strict || !isRestless(scene, member.key) ? metadata.resourceVersion : undefined,
  };
}

export function withMetadata<Holder extends { metadata?: unknown }>(object: Holder, more: object): Holder {
  return { ...object, metadata: { ...(object.metadata as object), ...more } };
}

/** Some servers end the server-side apply of an APIService by resetting the stream. */
export function needsClientSide({ manifest }: Step, error: unknown): boolean {
  const isStreamError =
    error instanceof TransportError ? error.isStreamError : isApiError(error) && error.message.includes("stream error");
  return manifest.kind === "APIService" && isStreamError;
}
