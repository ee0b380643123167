// All that a node needs. Every host run loads this, so it leaves out the tasks and the lock.
export type { ReadonlyConfigBase } from "./base/config-base.ts";
export { checkGroup, NODE_GROUP, readNodeConfig } from "./fleet/node-config.ts";
export { certificateChanges } from "./pki/fit.ts";
export { authorityFor, issueCertificate } from "./pki/issue.ts";
export type { ReadonlyKeystore } from "./pki/keystore.ts";
export { checkRequest } from "./pki/request.ts";
export { type ReadonlyStoreServices, readonlyStoreServices, type StoreOptions } from "./services.ts";
