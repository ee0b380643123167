import { EC2 } from "@aws-sdk/client-ec2";
import { destroy, run } from "@taskwright/core";
import { startAwsEmulator } from "@taskwright/testing";
import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import { startEc2Proxy } from "../../../../test/aws/proxy.ts";
import { cloudup, Subnet, Vpc } from "../../src/index.ts";

export const vpcWith = (spec = {}, options = {}) => Vpc("main", { cidr: "10.0.0.0/16", ...spec }, options);

export const subnetIn = (vpc, index = 1, spec = {}) =>
  Subnet(`s${index}`, { vpcId: vpc.out.id, zone: "us-east-1a", cidr: `10.0.${index}.0/24`, ...spec });

export const tagsOf = ({ Tags = [] }) => Object.fromEntries(Tags.map(({ Key, Value }) => [Key, Value]));

export const configOf = (tasks, options = {}, name = "shop") => ({
  name,
  contexts: [cloudup({ region: "us-east-1", ...options }, tasks)],
});

export const problems = (result) => [
  ...result.errors.map(({ message }) => message),
  ...result.outcomes
    .filter(({ status }) => /failed|blocked/.test(status))
    .map(({ key, reason }) => `${key}: ${reason}`),
];

const changesOf = (result) =>
  result.outcomes
    .filter(({ status }) => /created|updated|deleted/.test(status))
    .map(({ status, key, part }) => [status, key, part].filter(Boolean).join(" "))
    .sort();

/** An emulated account, emptied before each test. Runs go through `proxy`, and `sdk` is a client of the test's own. */
export function useAccount() {
  const start = (operation, tasks, options) =>
    operation(Array.isArray(tasks) ? configOf(tasks) : tasks, {
      env: account.proxy.env,
      maxTaskDuration: 20_000,
      ...options,
    });

  /** Previews, applies, and checks that the two agree and that nothing is left to do. */
  async function converge(operation, tasks, options) {
    account.proxy.calls = [];
    const preview = await start(operation, tasks, options);
    expect(problems(preview)).toEqual([]);
    expect(account.proxy.writes()).toEqual({});
    const result = await start(operation, tasks, { ...options, target: "direct" });
    expect(problems(result)).toEqual([]);
    expect(changesOf(result)).toEqual(changesOf(preview));
    const again = await start(operation, tasks, options);
    expect([...problems(again), ...changesOf(again)]).toEqual([]);
    return { ...result, changes: changesOf(result), id: (task) => result.outputs(task).id };
  }

  const account = {
    aws: undefined,
    proxy: undefined,
    sdk: undefined as EC2,
    plan: (tasks, options = {}) => start(run, tasks, options),
    attempt: (tasks, options = {}) => start(run, tasks, { target: "direct", ...options }),
    attemptDestroy: (tasks, options = {}) => start(destroy, tasks, { target: "direct", ...options }),
    apply: (tasks, options = {}) => converge(run, tasks, options),
    destroy: (tasks, options = {}) => converge(destroy, tasks, options),

    /** The ids of all network resources, with the routes and associations of each table. */
    async contents() {
      const { sdk } = account;
      const tables = (await sdk.describeRouteTables({})).RouteTables;
      return [
        ...(await sdk.describeVpcs({})).Vpcs.map((each) => each.VpcId),
        ...(await sdk.describeSubnets({})).Subnets.map((each) => each.SubnetId),
        ...(await sdk.describeDhcpOptions({})).DhcpOptions.map((each) => each.DhcpOptionsId),
        ...(await sdk.describeInternetGateways({})).InternetGateways.map((each) => each.InternetGatewayId),
        ...(await sdk.describeEgressOnlyInternetGateways({})).EgressOnlyInternetGateways.map(
          (each) => each.EgressOnlyInternetGatewayId,
        ),
        ...(await sdk.describeAddresses({})).Addresses.map((each) => each.AllocationId),
        ...(await sdk.describeNatGateways({})).NatGateways.flatMap((each) =>
          each.State === "deleted" ? [] : each.NatGatewayId,
        ),
        ...tables.map((each) => `${each.RouteTableId} ${each.Routes.length} ${each.Associations.length}`),
      ].sort();
    },
  };

  beforeAll(async () => {
    account.aws = await startAwsEmulator();
    account.proxy = await startEc2Proxy(account.aws.endpoint);
    const credentials = { accessKeyId: "testing", secretAccessKey: "testing" };
    account.sdk = new EC2({ endpoint: account.aws.endpoint, region: "us-east-1", credentials });
  });
  beforeEach(async () => {
    await account.aws.reset();
    account.proxy.reset();
  });
  afterAll(async () => {
    account.sdk?.destroy();
    await account.proxy?.stop();
    await account.aws?.stop();
  });
  return account;
}
