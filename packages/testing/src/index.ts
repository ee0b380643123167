export { type AwsEmulator, awsEnvironment, startAwsEmulator } from "./aws-emulator.ts";
export { type CertificateAuthority, certificateAuthority, type KeyPair, type Subject } from "./certificates.ts";
export { type ControlPlane, type ControlPlaneOptions, startControlPlane, type User } from "./control-plane/index.ts";
export { freePort, retryOnTakenPort } from "./ports.ts";
export {
  type Environment,
  ProcessFailed,
  type ProcessOptions,
  type ProcessResult,
  type RunningProcess,
  type RunOptions,
  runProcess,
  startProcess,
} from "./process.ts";
export { type FindOptions, findPrograms, MissingPrograms, type Toolset } from "./programs.ts";
export { type ScratchDirectory, scratchDirectory } from "./scratch.ts";
