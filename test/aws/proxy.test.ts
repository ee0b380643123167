import { EC2 } from "@aws-sdk/client-ec2";
import { startAwsEmulator } from "@taskwright/testing";
import { afterAll, expect, test } from "vitest";
import { startEc2Proxy } from "./proxy.ts";

const aws = await startAwsEmulator();
const proxy = await startEc2Proxy(aws.endpoint);
afterAll(() => Promise.all([proxy.stop(), aws.stop()]));
const credentials = { accessKeyId: "testing", secretAccessKey: "testing" };
const ec2 = new EC2({ endpoint: proxy.endpoint, region: "us-east-1", credentials, maxAttempts: 1 });
const code = (call) => call.then(() => "ok").catch((error) => error.Code ?? error.code);
const vpcs = async (cidr) => (await ec2.describeVpcs({ Filters: [{ Name: "cidr", Values: [cidr] }] })).Vpcs;

test("the proxy pages", async () => {
  proxy.reset({ pageSize: 5 });
  const first = await ec2.describeSubnets({});
  const second = await ec2.describeSubnets({ NextToken: first.NextToken });
  expect([first.Subnets.length, second.Subnets.length, second.NextToken]).toEqual([5, 1, undefined]);
});

test("the proxy hides a new resource for a while", async () => {
  proxy.reset({ hideMs: 1000 });
  const { VpcId } = (await ec2.createVpc({ CidrBlock: "10.1.0.0/16" })).Vpc;
  expect(await code(ec2.createRouteTable({ VpcId }))).toBe("InvalidVpcID.NotFound");
  expect(await vpcs("10.1.0.0/16")).toEqual([]);
  await expect.poll(() => vpcs("10.1.0.0/16"), { timeout: 10_000 }).toHaveLength(1);
});

test("the proxy loses a reply, denies, throttles and counts", async () => {
  proxy.reset({ loseReply: ["CreateVpc"], deny: ["DescribeSubnets"], throttleEvery: 3 });
  expect(await code(ec2.createVpc({ CidrBlock: "10.2.0.0/16" }))).toBe("ECONNRESET");
  expect(await code(ec2.describeSubnets({}))).toBe("UnauthorizedOperation");
  expect(await code(ec2.describeVpcs({}))).toBe("RequestLimitExceeded");
  expect(await vpcs("10.2.0.0/16")).toHaveLength(1);
  expect(proxy.counts()).toEqual({ CreateVpc: 1, DescribeSubnets: 1, DescribeVpcs: 2 });
});

test("the proxy honours client tokens", async () => {
  proxy.reset();
  const create = (Size) => ec2.createVolume({ AvailabilityZone: "us-east-1a", Size, ClientToken: "once" });
  expect((await create(1)).VolumeId).toBe((await create(1)).VolumeId);
  expect(await code(create(2))).toBe("IdempotentParameterMismatch");
});
