import { expect, test } from "vitest";
import { startAwsEmulator } from "../src/index.ts";

test("the emulator serves EC2 and S3, forgets on a reset and stops", async () => {
  const aws = await startAwsEmulator();
  // moto reads the service from the signature's scope, and checks nothing else of it.
  const call = (service, path, init) =>
    fetch(aws.endpoint + path, {
      ...init,
      headers: { authorization: `AWS4-HMAC-SHA256 Credential=testing/20240101/us-east-1/${service}/aws4_request` },
    });
  const ec2 = async (query) => (await call("ec2", "/", { method: "POST", body: new URLSearchParams(query) })).text();
  try {
    await ec2({ Action: "CreateVpc", CidrBlock: "10.9.0.0/16" });
    await call("s3", "/shop", { method: "PUT" });
    expect(await ec2({ Action: "DescribeVpcs" })).toContain("10.9.0.0/16");
    expect((await call("s3", "/shop", { method: "HEAD" })).status).toBe(200);
    await aws.reset();
    expect(await ec2({ Action: "DescribeVpcs" })).not.toContain("10.9.0.0/16");
    expect((await call("s3", "/shop", { method: "HEAD" })).status).toBe(404);
  } finally {
    await aws.stop();
  }
  await expect(fetch(aws.endpoint)).rejects.toThrow("fetch failed");
});
