import { LaunchTemplate } from "@taskwright/aws";
import { secret, text } from "@taskwright/core";
import { expect, test } from "vitest";
import { failures, succeeded, useAccount, work } from "./account.ts";

const { ec2, proxy, attempt, plan, converge, destroy } = await useAccount();
const LaunchTemplateName = "shop/cloudup/node";
const template = (spec?) => [LaunchTemplate("node", spec ?? {})];
const versions = async (Versions?) =>
  (await ec2.describeLaunchTemplateVersions({ LaunchTemplateName, Versions, MaxResults: 200 })).LaunchTemplateVersions;
const current = async () => (await versions(["$Default"]))[0].LaunchTemplateData;
const base64 = (value) => Buffer.from(value).toString("base64");

const EDITS = [
  [{ image: "resolve:ssm:/images/node" }, { ImageId: "resolve:ssm:/images/node" }],
  [{ instanceType: "m7g.large" }, { InstanceType: "m7g.large" }],
  [{ keyName: "admin" }, { KeyName: "admin" }],
  [{ securityGroupIds: ["sg-2", "sg-1"] }, { SecurityGroupIds: ["sg-2", "sg-1"] }],
  [{ instanceProfile: "nodes" }, { IamInstanceProfile: { Name: "nodes" } }],
  [{ userData: "#!/bin/sh\necho é\n" }, { UserData: base64("#!/bin/sh\necho é\n") }],
  [
    { volumes: [{ device: "/dev/xvda", size: 20 }] },
    { BlockDeviceMappings: [{ Ebs: { VolumeSize: 20, Encrypted: true } }] },
  ],
  [{ spot: { maxPrice: 0.05 } }, { InstanceMarketOptions: { SpotOptions: { MaxPrice: "0.05" } } }],
  [{ metadataHopLimit: 2 }, { MetadataOptions: { HttpPutResponseHopLimit: 2, HttpTokens: "required" } }],
  [
    { instanceTags: { role: "node" } },
    {
      TagSpecifications: expect.arrayContaining([{ ResourceType: "instance", Tags: [{ Key: "role", Value: "node" }] }]),
    },
  ],
];
const ALL = Object.assign({}, ...EDITS.map(([spec]) => spec));

test("each field makes one new default version, and omitted fields are kept", async () => {
  await converge(template());
  for (const [spec] of EDITS) succeeded(await attempt(template(spec)));
  expect(await current()).toMatchObject(Object.assign({}, ...EDITS.map(([, data]) => data)));
  expect(work(await converge(template({ ...ALL, securityGroupIds: ["sg-1", "sg-2"] })))).toEqual([]);
  // moto lists a template with the tags that it was created with, whatever it has now.
  succeeded(await attempt(template({ ...ALL, tags: { team: "ops" } })));
  expect((await ec2.describeTags({})).Tags).toContainEqual(expect.objectContaining({ Key: "team", Value: "ops" }));
  expect(await versions()).toHaveLength(EDITS.length + 1);

  await converge(template({ spot: true, metadataTokens: "optional" }));
  expect((await current()).InstanceMarketOptions).toEqual({ MarketType: "spot" });
  expect((await current()).MetadataOptions.HttpTokens).toBe("optional");
  await destroy(template());
  expect((await ec2.describeLaunchTemplates({})).LaunchTemplates).toEqual([]);
});

test("a cleared field is shown, applied and converges", async () => {
  await converge(template(ALL));
  const result = await converge(template(Object.fromEntries(Object.keys(ALL).map((name) => [name, null]))));
  expect(result.outcomes[0].changes.map(({ path }) => path[0])).toEqual(Object.keys(ALL));
  expect(await current()).toEqual({ MetadataOptions: { HttpTokens: "required" } });
});

test("absent and empty values are the same", async () => {
  for (const spec of [
    {},
    { userData: "" },
    { userData: null, spot: false, volumes: [], securityGroupIds: [], instanceTags: {} },
  ])
    await converge(template(spec));
  expect(await versions()).toHaveLength(1);
});

test("a default version made by hand is repaired, and a lost reply adds no second version", async () => {
  const tasks = template({ instanceType: "t3.small" });
  await converge(tasks);
  await ec2.createLaunchTemplateVersion({
    LaunchTemplateName,
    LaunchTemplateData: { InstanceType: "t3.nano", EbsOptimized: true },
  });
  expect(work(await plan(tasks))).toEqual([]);
  await ec2.modifyLaunchTemplate({ LaunchTemplateName, DefaultVersion: "2" });
  proxy.reset({ loseReply: ["CreateLaunchTemplateVersion"] });
  expect((await converge(tasks)).outputs(tasks[0]).version).toBe("3");
  expect(await current()).toMatchObject({ InstanceType: "t3.small", EbsOptimized: true });
});

test("secret user data is never shown, not even once the config has dropped it", async () => {
  const created = await converge(template({ userData: text`token=${secret("canary-one")}` }));
  expect((await current()).UserData).toBe(base64("token=canary-one"));
  const results = [
    created,
    await converge(template({ keyName: "admin" })),
    await plan(template({ userData: null })),
    await converge(template({ userData: "plain" })),
  ];
  expect(JSON.stringify(results.map(({ outcomes }) => outcomes))).not.toContain("canary");
  const [change] = (await plan(template({ userData: "plainer" }))).outcomes[0].changes;
  expect(change).toMatchObject({ before: "plain", after: "plainer" });
});

test("user data is capped in bytes", async () => {
  succeeded(await attempt(template({ userData: "é".repeat(8192) })));
  expect(failures(await plan(template({ userData: "é".repeat(8193) })))).toEqual([
    expect.stringContaining("userData: EC2 takes at most 16384 bytes, and this has 16386"),
  ]);
});
