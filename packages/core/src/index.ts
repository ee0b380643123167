export { z } from "zod";
export { type Config, defineConfig } from "./config.ts";
export type { Context, DeletionMode, Setup } from "./context.ts";
export {
  type ContextDefinition,
  type ContextOptions,
  type ContextType,
  type DeclaredContext,
  defineContext,
  type OwnedThing,
  type Phase,
} from "./define-context.ts";
export { type AnyTaskType, defineTask, type Inputs, type TaskType } from "./define-task.ts";
export { type Change, containsUnknown, diffFields, diffValues } from "./diff.ts";
export { destroy, inspect, run } from "./engine/run.ts";
export { AccessDenied, Blocked, Cancelled, DeadlineExceeded, NotKnownYet, Skip, TryAgainLater } from "./errors.ts";
export type { Action, GraphTask, Outcome, RunEvent, Status, Subject, Summary, Warning } from "./events.ts";
export { type Field, type FieldRules, type Fields, field, type Spec, type SpecInput } from "./field.ts";
export { LIFECYCLES, type Lifecycle, type LifecycleName, parseLifecycle } from "./lifecycle.ts";
export { DEFAULT_CONCURRENCY, DEFAULT_MAX_TASK_DURATION, type InspectOptions, type RunOptions } from "./options.ts";
export type { Run, RunResult } from "./result.ts";
export { defineService, type Service } from "./service.ts";
export { didYouMean } from "./suggest.ts";
export { defineTarget, dryrun, type Target, type TargetDefinition } from "./target.ts";
export { type Refs, Task, type TaskOptions, type TaskSource } from "./task.ts";
export type {
  Awaitable,
  Changed,
  Declared,
  Desired,
  Doomed,
  Observed,
  Owned,
  Renderer,
  StalePart,
  TaskDefinition,
} from "./task-definition.ts";
export { isUnknown, MASKED, Placeholder, UNKNOWN } from "./values/placeholder.ts";
export { derive, type Input, Ref, type Resolved, Secret, secret, text } from "./values/ref.ts";
export { formatPath, type Path } from "./values/tree.ts";
