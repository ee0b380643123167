export type { ConfigBase, ReadonlyConfigBase } from "./base/config-base.ts";
export { type OpenOptions, openConfigBase } from "./base/open.ts";
export {
  checkGroup,
  listNodeGroups,
  NODE_GROUP,
  type PublishedNodeConfig,
  readNodeConfig,
  writeNodeConfig,
} from "./fleet/node-config.ts";
export { type PublishedTask, readOutputs, writeOutputs } from "./fleet/outputs.ts";
export { followsKilledRun, holdsConfigBase, lockConfigBase } from "./lock/take.ts";
export { certificateChanges } from "./pki/fit.ts";
export { issueCertificate, type SignedRequest } from "./pki/issue.ts";
export {
  type KeyMaterial,
  type Keystore,
  openKeystore,
  openReadonlyKeystore,
  type ReadonlyKeystore,
} from "./pki/keystore.ts";
export type { CertificateRequest, Usage } from "./pki/request.ts";
export { openSecretStore, type SecretStore } from "./secret-store.ts";
export {
  type ReadonlyStoreServices,
  readonlyStoreServices,
  type StoreOptions,
  type StoreServices,
  storeServices,
} from "./services.ts";
export { Keypair, type KeypairOutputs, type KeypairSpec } from "./tasks/keypair.ts";
export { Secret, type SecretOutputs, type SecretSpec } from "./tasks/secret.ts";
