export { clientSidePatch, type PatchRequest } from "./client-side.ts";
export { forgivableFields } from "./forgive.ts";
export { LAST_APPLIED, readLastApplied, withLastApplied } from "./last-applied.ts";
export { type FetchJson, type PatchSchemas, patchSchemas } from "./openapi.ts";
export { foldStringData } from "./secret.ts";
export { type UpgradeRequest, upgradePatch } from "./upgrade.ts";
