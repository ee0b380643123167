import { isJsonObject, type JsonObject, type KubernetesObject } from "../../object.ts";

export type Status = "Current" | "InProgress" | "Failed" | "Terminating" | "NotFound" | "Unknown";

export interface StatusResult {
  status: Status;
  /** Why, for a person to read. */
  message: string;
  /** A label selector, set when a failed Pod would make this Failed. Pass its matches in the namespace as `pods`. */
  podSelector?: string;
  /** When the result changes with time alone, in epoch milliseconds. No watch event will announce it. */
  recheckAt?: number;
}

export type Rule = (object: KubernetesObject, now: number) => StatusResult;

export const current = (message: string): StatusResult => ({ status: "Current", message });
export const inProgress = (message: string): StatusResult => ({ status: "InProgress", message });
export const failed = (message: string): StatusResult => ({ status: "Failed", message });

/** A custom resource may hold anything, so no read assumes a shape. */
export function at(value: unknown, path: string): unknown {
  return path.split(".").reduce((parent, key) => (isJsonObject(parent) ? parent[key] : undefined), value);
}

export function countAt(object: KubernetesObject, path: string, fallback = 0): number {
  return Number(at(object, path) ?? fallback);
}

export function listAt(value: unknown, path: string): JsonObject[] {
  const list = at(value, path);
  return Array.isArray(list) ? list.filter(isJsonObject) : [];
}

export function condition(object: KubernetesObject, type: string, status?: "True" | "False"): JsonObject | undefined {
  return listAt(object, "status.conditions").find((item) => item.type === type && (!status || item.status === status));
}

/** Adds the controller's own reason and message, where it gave them. */
export function because(summary: string, cause: unknown): string {
  return [summary, at(cause, "reason"), at(cause, "message")]
    .filter((part) => part && typeof part === "string")
    .join(": ");
}
