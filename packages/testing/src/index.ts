export { type AwsEmulator, awsEnvironment, startAwsEmulator } from "./aws-emulator.ts";
export { type CertificateAuthority, certificateAuthority, type KeyPair, type Subject } from "./certificates.ts";
export { checkTask } from "./conformance/check-task.ts";
export type { Applied, ConformanceOptions } from "./conformance/options.ts";
export {
  type Check,
  type CheckResult,
  type ConformanceReport,
  formatReport,
  NotConforming,
} from "./conformance/report.ts";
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
