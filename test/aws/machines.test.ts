import {
  EbsVolume,
  Instance,
  LaunchTemplate,
  SecurityGroup,
  SecurityGroupRule,
  SshKey,
  Subnet,
  Vpc,
} from "@taskwright/aws";
import { secret } from "@taskwright/core";
import { describe, expect, test } from "vitest";
import { failures, OURS, succeeded, useAccount, work } from "./account.ts";
import { publicKey } from "./keys.ts";

const { ec2, proxy, attempt, plan, converge, destroy } = await useAccount();
const zone = "us-east-1a";
const vpc = Vpc("main", { cidr: "10.0.0.0/16" });
const subnet = Subnet("a", { vpcId: vpc.out.id, zone, cidr: "10.0.1.0/24" });
const machine = (name, spec?) =>
  Instance(name, { subnetId: subnet.out.id, image: "ami-12345678", instanceType: "t3.micro", ...spec });
const volume = (spec?) => EbsVolume("data", { zone, size: 10, ...spec });
const on = (instance, device = "/dev/sdf") => ({ attachment: { instanceId: instance.out.id, device } });
const PRUNE = { deletionMode: "all" };

const instances = async () =>
  (await ec2.describeInstances(OURS)).Reservations.flatMap(({ Instances }) => Instances).filter(
    ({ State }) => State.Name !== "terminated",
  );
const volumes = async () => (await ec2.describeVolumes(OURS)).Volumes;

describe("an instance", () => {
  test("is launched, updated, repaired and terminated", async () => {
    const [a, b] = ["a", "b"].map((name) => SecurityGroup(name, { vpcId: vpc.out.id }));
    const config = (spec?) => [
      vpc,
      subnet,
      a,
      b,
      machine("web", { securityGroupIds: [a.out.id], keyName: "admin", userData: "hello", ...spec }),
    ];
    const groups = async () =>
      (await instances())[0].NetworkInterfaces[0].Groups.map(({ GroupName }) => GroupName).sort();
    const tasks = config();
    const { id: InstanceId, privateIp } = (await converge(tasks)).outputs(tasks.at(-1));
    expect(await instances()).toMatchObject([
      { InstanceId, PrivateIpAddress: privateIp, KeyName: "admin", InstanceType: "t3.micro" },
    ]);
    expect((await ec2.describeInstanceAttribute({ InstanceId, Attribute: "userData" })).UserData.Value).toBe(
      btoa("hello"),
    );

    await converge(config({ securityGroupIds: [b.out.id, a.out.id], tags: { team: "web" } }));
    expect(await groups()).toEqual(["shop/cloudup/a", "shop/cloudup/b"]);
    expect((await instances())[0].Tags).toContainEqual({ Key: "team", Value: "web" });

    const larger = config({ securityGroupIds: undefined, instanceType: "t3.large" });
    expect(failures(await plan(larger))).toEqual([
      expect.stringContaining("from t3.micro to t3.large only while it is stopped"),
    ]);
    await ec2.stopInstances({ InstanceIds: [InstanceId] });
    await converge(larger);
    expect(await instances()).toMatchObject([{ InstanceId, InstanceType: "t3.large", State: { Name: "stopped" } }]);

    await ec2.terminateInstances({ InstanceIds: [InstanceId] });
    expect(work(await converge(tasks))).toEqual(["created Instance/web"]);
    expect(await groups()).toEqual(["shop/cloudup/a"]);
    await destroy(tasks);
    expect(await instances()).toEqual([]);
  });

  test("refuses what it cannot change, and never shows its old user data", async () => {
    await converge([vpc, subnet, machine("web", { userData: secret("canary") })]);
    const edited = [vpc, subnet, machine("web", { image: "ami-87654321", userData: "plain" })];
    const refused = await plan(edited);
    expect(failures(refused)).toEqual([
      expect.stringMatching(/from 'ami-12345678' to 'ami-87654321'; userData cannot change/),
    ]);
    expect(JSON.stringify(refused.outcomes)).not.toContain("canary");
    await converge(edited, { replace: ["Instance/web"] });
    expect(await instances()).toMatchObject([{ ImageId: "ami-87654321" }]);
  });
});

describe("a volume", () => {
  test("is created encrypted, changes each field together with its tags, and is repaired", async () => {
    await converge([volume({ tags: { old: "1" } })]);
    const [{ VolumeId }] = await volumes();
    expect(await volumes()).toMatchObject([{ Size: 10, VolumeType: "gp3", Encrypted: true }]);
    await converge([volume({ size: 20, iops: 4000, throughput: 200 })]);
    expect(await volumes()).toMatchObject([{ VolumeId, Size: 20, Iops: 4000, Throughput: 200 }]);
    expect((await volumes())[0].Tags.map(({ Key }) => Key)).not.toContain("old");

    const fast = [volume({ size: 20, type: "io2", iops: 5000 })];
    await converge(fast);
    await ec2.modifyVolume({ VolumeId, VolumeType: "gp2" });
    await converge(fast);
    expect(await volumes()).toMatchObject([{ VolumeId, VolumeType: "io2", Iops: 5000 }]);
    expect(failures(await plan([volume()]))).toEqual([expect.stringContaining("size cannot shrink from 20 to 10")]);
  });

  test("is attached, moved and detached, and outlives a replaced instance", async () => {
    const [a, b] = [machine("a"), machine("b")];
    const attached = async () => (await volumes())[0].Attachments.map(({ InstanceId, Device }) => [InstanceId, Device]);
    const first = await converge([vpc, subnet, a, b, volume(on(a))]);
    expect(await attached()).toEqual([[first.outputs(a).id, "/dev/sdf"]]);
    await converge([vpc, subnet, a, b, volume(on(b, "/dev/sdg"))]);
    expect(await attached()).toEqual([[first.outputs(b).id, "/dev/sdg"]]);

    const far = Subnet("far", { vpcId: vpc.out.id, zone: "us-east-1b", cidr: "10.0.2.0/24" });
    const c = machine("c", { subnetId: far.out.id, userData: "" });
    expect(failures(await attempt([vpc, subnet, a, b, far, c, volume(on(c))]))).toEqual([
      expect.stringMatching(/cannot be attached to i-\w+ in us-east-1b/),
    ]);
    expect(await attached()).toEqual([[first.outputs(b).id, "/dev/sdg"]]);
    expect(work(succeeded(await plan([vpc, subnet, a, b, far, c])))).toEqual([]);

    const newer = machine("b", { image: "ami-87654321" });
    const replaced = await converge([vpc, subnet, a, newer, volume(on(newer))], { replace: ["Instance/b"] });
    expect(await attached()).toEqual([[replaced.outputs(newer).id, "/dev/sdf"]]);
    await converge([vpc, subnet, a, newer, volume({ attachment: null })]);
    expect(await attached()).toEqual([]);
  });

  test("is kept by destroy, --prune and --replace, unless it was declared deletable", async () => {
    const web = machine("web");
    const tasks = [vpc, subnet, web, volume(on(web))];
    await converge(tasks);
    expect((await destroy(tasks)).outcome("EbsVolume/data").reason).toContain("not deletable");
    await converge([], PRUNE);
    expect(failures(await attempt([volume({ zone: "us-east-1b" })], { replace: ["EbsVolume/data"] }))).toEqual([
      expect.stringContaining("not deletable"),
    ]);
    expect([await instances(), await volumes()]).toMatchObject([[], [{ AvailabilityZone: zone }]]);

    await converge([vpc, subnet, web, volume({ ...on(web), deletable: true })]);
    // The config has the last word while it names the volume.
    expect((await attempt([volume({ zone: "us-east-1b" })], { replace: ["EbsVolume/data"] })).ok).toBe(false);
    await converge([vpc, subnet, web], PRUNE);
    expect([await instances(), await volumes()]).toMatchObject([[{}], []]);
  });

  test("is kept while someone else's instance uses it", async () => {
    const tasks = [volume({ deletable: true })];
    const VolumeId = (await converge(tasks)).outputs(tasks[0]).id;
    const [{ InstanceId }] = (await ec2.runInstances({ ImageId: "ami-12345678", MinCount: 1, MaxCount: 1 })).Instances;
    await ec2.attachVolume({ VolumeId, InstanceId, Device: "/dev/sdf" });
    expect((await destroy(tasks)).outcome(tasks[0]).reason).toContain(`attached to ${InstanceId}`);
    await ec2.detachVolume({ VolumeId, InstanceId });

    // So it is when they attach it after the run has listed it.
    let raced = false;
    proxy.reset({ refuse: ({ action }) => action === "DeleteVolume" && !raced && "RequestLimitExceeded" });
    const running = attempt([], PRUNE);
    for await (const { type } of running) {
      if (type !== "retry" || raced) continue;
      await ec2.attachVolume({ VolumeId, InstanceId, Device: "/dev/sdf" });
      raced = true;
    }
    expect(await volumes()).toMatchObject([{ State: "in-use" }]);
    await ec2.detachVolume({ VolumeId, InstanceId });
    await destroy(tasks);
    expect(await volumes()).toEqual([]);
  });
});

test("lost replies and late reads make nothing twice", async () => {
  const group = SecurityGroup("web", { vpcId: vpc.out.id, ingress: [{ protocol: "all", self: true }] });
  const web = machine("web", { securityGroupIds: [group.out.id] });
  const rule = SecurityGroupRule("out", {
    groupId: group.out.id,
    direction: "egress",
    protocol: "all",
    cidr: "0.0.0.0/0",
  });
  const others = [SshKey("admin", { publicKey: publicKey("ed25519") }), LaunchTemplate("node", {})];
  const tasks = [vpc, subnet, group, rule, web, volume(on(web)), ...others];
  proxy.reset({
    hideMs: 500,
    loseReply: [
      "CreateSecurityGroup",
      "AuthorizeSecurityGroupIngress",
      "RunInstances",
      "CreateVolume",
      "AttachVolume",
      "AuthorizeSecurityGroupEgress",
      "ImportKeyPair",
      "CreateLaunchTemplate",
    ],
  });
  succeeded(await attempt(tasks));
  expect(proxy.faults.loseReply).toEqual([]);
  expect([await instances(), await volumes()]).toMatchObject([[{}], [{ State: "in-use" }]]);
  expect(work(succeeded(await plan(tasks)))).toEqual([]);
});
