import { EC2 } from "@aws-sdk/client-ec2";
import { cloudup } from "@taskwright/aws";
import { defineConfig, destroy, run } from "@taskwright/core";
import { startAwsEmulator } from "@taskwright/testing";
import { afterAll, beforeEach, expect } from "vitest";
import { startEc2Proxy } from "./proxy.ts";

/** An emulated account for a test file, empty before each test. Runs go through `proxy`, and `ec2` goes around it. */
export async function useAccount() {
  const aws = await startAwsEmulator();
  const proxy = await startEc2Proxy(aws.endpoint);
  const credentials = { accessKeyId: "testing", secretAccessKey: "testing" };
  const ec2 = new EC2({ endpoint: aws.endpoint, region: "us-east-1", credentials });
  afterAll(() => Promise.all([proxy.stop(), aws.stop()]));
  beforeEach(async () => {
    proxy.reset();
    await aws.reset();
  });

  const configOf = (tasks) =>
    Array.isArray(tasks) ? defineConfig({ name: "shop", contexts: [cloudup({ region: "us-east-1" }, tasks)] }) : tasks;
  const attempt = (tasks, options?) =>
    run(configOf(tasks), { target: "direct", env: proxy.env, maxTaskDuration: 60_000, ...options });
  const plan = (tasks, options?) => attempt(tasks, { target: "dryrun", ...options });

  return {
    aws,
    proxy,
    ec2,
    attempt,
    plan,
    /** Applies, and checks that the plan before said so and that the plan after is empty. */
    async converge(tasks, options?) {
      const planned = succeeded(await plan(tasks, options));
      const applied = succeeded(await attempt(tasks, options));
      expect(work(applied)).toEqual(work(planned));
      expect(work(succeeded(await plan(tasks, options)))).toEqual([]);
      return applied;
    },
    destroy: async (tasks) =>
      succeeded(await destroy(configOf(tasks), { target: "direct", env: proxy.env, maxTaskDuration: 60_000 })),
  };
}

export function failures({ errors, outcomes }): string[] {
  const failed = outcomes.filter(({ status }) => status === "failed" || status === "blocked");
  return [...errors.map(({ message }) => message), ...failed.map(({ key, reason }) => `${key}: ${reason}`)];
}

export function succeeded<Result>(result: Result): Result {
  expect(failures(result)).toEqual([]);
  return result;
}

/** What a run changed or would change, such as `updated Vpc/main`. */
export function work({ outcomes }): string[] {
  return outcomes
    .filter(({ status }) => ["created", "updated", "deleted"].includes(status))
    .map(({ status, key, part }) => `${status} ${key}${part ? `: ${part}` : ""}`)
    .sort();
}

export const OURS = { Filters: [{ Name: "tag-key", Values: ["taskwright:owner"] }] };
