import { setTimeout as sleep } from "node:timers/promises";
import { type ContextType, defineContext, defineTarget, type Target } from "@taskwright/core";
import { followsKilledRun, storeServices } from "@taskwright/stores";
import { Cloud } from "./ec2/cloud.ts";
import type { Account } from "./ec2/connect.ts";
import { NodeConfig } from "./fleet/index.ts";
import { closePublication, ending, openPublication } from "./fleet/publish.ts";
import { recall } from "./fleet/recall.ts";
import { phases } from "./phases.ts";
import { checkRivals } from "./rivals.ts";
import type { CloudServices, Cluster } from "./services.ts";
import { computeTypes } from "./tasks/compute.ts";
import { networkTypes } from "./tasks/network.ts";
import { prepareTerraform } from "./terraform/prepare.ts";
import { terraform } from "./terraform/target.ts";

export interface CloudupOptions extends Account {
  /** Where keys, secrets, the run's lock and what nodes read are kept: a directory, or `s3://bucket/prefix`. */
  readonly configBase?: string;
  /** The default name is the config's. */
  readonly cluster?: Partial<Cluster>;
}

const OPTIONS = ["region", "profile", "endpoint", "configBase", "cluster", "name", "types", "targets", "services"];

/** How long EC2 gets to show what a killed run created, before this run looks. */
const SETTLE = 5_000;

const isDone = (status = ""): boolean => ["created", "updated", "unchanged"].includes(status);

/** The live target: EC2 itself. */
export const aws: Target = defineTarget({ name: "aws", ...ending });

/**
 * Builds in one region of one AWS account.
 * @example cloudup({ region: "us-east-1" }, [Vpc("main", { cidr: "10.0.0.0/16" })])
 */
export const cloudup: ContextType<CloudServices, CloudupOptions> = defineContext<CloudServices, CloudupOptions>({
  kind: "cloudup",
  targets: [aws, terraform],
  types: [...networkTypes, ...computeTypes, NodeConfig],
  phases,
  services(options, setup) {
    // With a misspelt `region` or `profile`, the run would build somewhere else.
    const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (stray) throw new Error(`unknown option "${stray}". cloudup has: ${OPTIONS.join(", ")}`);
    return {
      ...storeServices(options, setup),
      cloud: () => new Cloud(options, setup),
      cluster: () => ({ name: options.cluster?.name ?? setup.configName, spec: options.cluster?.spec ?? {} }),
    };
  },
  prepare(ctx, tasks) {
    // A destroy calls no `find`, and must know these too.
    for (const { spec } of tasks) if (typeof spec?.id === "string") ctx.services.cloud.shared.add(spec.id);
    if (ctx.operation === "apply") checkRivals(tasks);
    return ctx.target === terraform ? prepareTerraform(ctx, tasks) : tasks;
  },
  recall,
  async open(ctx) {
    await openPublication(ctx);
    if (followsKilledRun(ctx))
      await ctx.wait("EC2 to show what a killed run created", sleep(SETTLE, undefined, { signal: ctx.signal }));
  },
  async close(ctx) {
    const { cloud } = ctx.services;
    await cloud.caughtUp();
    // A task that gave up on an unanswered write never saw its result, and the next run must.
    if ([...ctx.tasks.keys()].some((key) => !isDone(ctx.outcome(key)?.status)) && cloud.sinceUnanswered < SETTLE)
      await sleep(SETTLE - cloud.sinceUnanswered);
    await closePublication(ctx);
  },
});
