import { SecurityGroup, SecurityGroupRule, Vpc } from "@taskwright/aws";
import { secret } from "@taskwright/core";
import { expect, test } from "vitest";
import { failures, OURS, succeeded, useAccount, work } from "./account.ts";

const { ec2, proxy, attempt, plan, converge, destroy } = await useAccount();
const vpc = Vpc("main", { cidr: "10.0.0.0/16", ipv6: true });
const group = (name, spec?, options?) => SecurityGroup(name, { vpcId: vpc.out.id, ...spec }, options);
const ssh = { protocol: "tcp", port: 22, cidr: "10.1.0.0/16" };
const anywhere = { protocol: "all", cidr: "0.0.0.0/0" };
const PRUNE = { deletionMode: "all" };
const tcp = (port, CidrIp) => [{ IpProtocol: "tcp", FromPort: port, ToPort: port, IpRanges: [{ CidrIp }] }];

const rawRules = async (id) =>
  (await ec2.describeSecurityGroupRules({ Filters: [{ Name: "group-id", Values: [id] }] })).SecurityGroupRules;
const rules = async (id) =>
  (await rawRules(id))
    .map((rule) => {
      const peer = rule.CidrIpv4 ?? rule.CidrIpv6 ?? rule.PrefixListId ?? rule.ReferencedGroupInfo.GroupId;
      return `${rule.IsEgress ? "out" : "in"} ${rule.IpProtocol} ${rule.FromPort}..${rule.ToPort} ${peer} ${rule.Description ?? ""}`.trim();
    })
    .sort();
const idOf = async (tasks, task = tasks.at(-1)) => (await converge(tasks)).outputs(task).id;

test("a group has exactly its rules, of every kind, and is destroyed", async () => {
  const list = await ec2.createManagedPrefixList({ PrefixListName: "office", AddressFamily: "IPv4", MaxEntries: 1 });
  const { PrefixListId } = list.PrefixList;
  const peer = group("Peer group*");
  const web = group("web", {
    description: "Web servers",
    ingress: [
      { protocol: 6, port: [22, 22], cidr: "10.1.2.3/16", description: "SSH" },
      { protocol: "udp", port: [5000, 5010], ipv6Cidr: "2001:0DB8:0::/32" },
      { protocol: "icmp", icmpType: 3, icmpCode: 4, prefixListId: PrefixListId },
      { protocol: "icmpv6", self: true },
      { protocol: 50, peerGroupId: peer.out.id },
    ],
    egress: [ssh],
  });
  const result = await converge([vpc, peer, web]);
  const [id, peerId] = [web, peer].map((task) => result.outputs(task).id);
  expect(await rules(id)).toEqual([
    `in 50 -1..-1 ${peerId}`,
    `in icmp 3..4 ${PrefixListId}`,
    `in icmpv6 -1..-1 ${id}`,
    "in tcp 22..22 10.1.0.0/16 SSH",
    "in udp 5000..5010 2001:db8::/32",
    "out tcp 22..22 10.1.0.0/16",
  ]);
  expect(await rules(peerId)).toEqual([]);
  const gone = await destroy([vpc, peer, web]);
  expect(gone.outcomes.map(({ key }) => key)).toEqual([web.key, peer.key, vpc.key]);
  expect((await ec2.describeSecurityGroups(OURS)).SecurityGroups).toEqual([]);
});

test("rules and tags are updated and repaired; a dropped rule goes at once, and those of others stay", async () => {
  const GroupId = await idOf([vpc, group("web", { ingress: [ssh, { ...ssh, port: 80 }], egress: [ssh] })]);
  await ec2.authorizeSecurityGroupIngress({ GroupId, IpPermissions: tcp(443, "10.9.0.0/16") });
  await ec2.authorizeSecurityGroupEgress({
    GroupId,
    IpPermissions: [{ IpProtocol: "-1", IpRanges: [{ CidrIp: "0.0.0.0/0" }] }],
  });
  const edited = [
    vpc,
    group("web", {
      ingress: [
        { ...ssh, description: "SSH" },
        { ...ssh, port: 8080 },
      ],
      tags: { team: "web" },
    }),
  ];
  expect(work(await converge(edited))).toEqual([
    "deleted SecurityGroup/web: inline rule tcp 22 to 10.1.0.0/16",
    "deleted SecurityGroup/web: inline rule tcp 80 from 10.1.0.0/16",
    "updated SecurityGroup/web",
  ]);
  const expected = [
    "in tcp 22..22 10.1.0.0/16 SSH",
    "in tcp 443..443 10.9.0.0/16",
    "in tcp 8080..8080 10.1.0.0/16",
    "out -1 -1..-1 0.0.0.0/0",
  ];
  expect(await rules(GroupId)).toEqual(expected);
  expect((await ec2.describeSecurityGroups(OURS)).SecurityGroups[0].Tags).toContainEqual({ Key: "team", Value: "web" });

  await ec2.revokeSecurityGroupIngress({ GroupId, IpPermissions: tcp(22, "10.1.0.0/16") });
  await converge(edited, PRUNE);
  expect(await rules(GroupId)).toEqual(expected);
});

test("an equal rule of someone else's does for an inline one, and is never taken", async () => {
  const bare = group("web");
  const GroupId = await idOf([vpc, bare]);
  await ec2.authorizeSecurityGroupIngress({ GroupId, IpPermissions: tcp(22, ssh.cidr) });
  expect(work(await converge([vpc, group("web", { ingress: [{ ...ssh, description: "ours" }] })]))).toEqual([]);
  const separate = [vpc, bare, SecurityGroupRule("ssh", { groupId: bare.out.id, direction: "ingress", ...ssh })];
  for (const go of [plan, attempt])
    expect(failures(await go(separate))).toEqual([expect.stringContaining("it is not ours")]);
  await converge([vpc, bare], PRUNE);
  expect(await rules(GroupId)).toEqual(["in tcp 22..22 10.1.0.0/16"]);
});

test("a secret peer is shown neither when it comes nor when it goes", async () => {
  const from = (cidr) => [vpc, group("web", { ingress: [{ ...ssh, cidr: secret(cidr) }] })];
  const results = [await converge(from("192.0.2.1/32")), await converge(from("192.0.2.2/32"))];
  expect(work(results[1])).toHaveLength(2);
  expect(JSON.stringify(results.map(({ outcomes }) => outcomes))).not.toContain("192.0.2");
});

test("a read-only lifecycle deletes no rule, even with --prune", async () => {
  await converge([vpc, group("web", { ingress: [ssh] })]);
  proxy.reset();
  succeeded(await attempt([vpc, group("web", {}, { lifecycle: "ExistsAndWarnIfChanges" })], PRUNE));
  expect(proxy.writes()).toEqual({});
});

test("a run that stops before the default egress rule is revoked is finished by the next", async () => {
  const tasks = [vpc, group("web", { egress: [{ ...anywhere, description: "declared" }] }), group("db")];
  proxy.reset({ deny: ["RevokeSecurityGroupEgress"] });
  expect(failures(await attempt(tasks))).toHaveLength(2);
  proxy.reset();
  const result = await converge(tasks);
  expect(await rules(result.outputs(tasks[1]).id)).toEqual(["out -1 -1..-1 0.0.0.0/0 declared"]);
  expect(await rules(result.outputs(tasks[2]).id)).toEqual([]);
});

test("two groups name each other, and a dropped rule task waits for --prune", async () => {
  const web = group("web");
  const db = group("db", { ingress: [{ protocol: "tcp", port: 5432, peerGroupId: web.out.id }] });
  const back = SecurityGroupRule("back", {
    groupId: web.out.id,
    direction: "egress",
    protocol: "tcp",
    port: 5432,
    peerGroupId: db.out.id,
  });
  const result = await converge([vpc, web, db, back]);
  const webId = result.outputs(web).id;
  await converge([vpc, web, db]);
  expect(await rules(webId)).toEqual([`out tcp 5432..5432 ${result.outputs(db).id}`]);
  await converge([vpc, web, db], PRUNE);
  expect(await rules(webId)).toEqual([]);

  await converge([vpc, web, db, back]);
  const pruned = await converge([vpc], PRUNE);
  expect(pruned.outcomes.map(({ key }) => key)).toEqual([vpc.key, back.key, db.key, web.key]);
});

test("a rule task changes in place, is repaired, and is replaced only on request", async () => {
  const web = group("web");
  const withRule = (spec) => [vpc, web, SecurityGroupRule("a", { groupId: web.out.id, direction: "ingress", ...spec })];
  const GroupId = await idOf(withRule({ ...ssh, description: "first" }), web);
  const dns = { protocol: "udp", port: [53, 54], cidr: "10.2.0.0/16", description: "DNS" };
  expect(work(await converge(withRule(dns)))).toEqual(["updated SecurityGroupRule/a"]);
  expect(await rules(GroupId)).toEqual(["in udp 53..54 10.2.0.0/16 DNS"]);

  await ec2.revokeSecurityGroupIngress({
    GroupId,
    SecurityGroupRuleIds: [(await rawRules(GroupId))[0].SecurityGroupRuleId],
  });
  await converge(withRule(dns));
  await converge(withRule({ protocol: "icmp", cidr: dns.cidr, description: null }));
  expect(await rules(GroupId)).toEqual(["in icmp -1..-1 10.2.0.0/16"]);

  const ipv6 = withRule({ protocol: "tcp", port: 22, ipv6Cidr: "::/0" });
  expect(failures(await plan(ipv6))).toEqual([expect.stringContaining("--replace SecurityGroupRule/a")]);
  await converge(ipv6, { replace: ["SecurityGroupRule/a"] });
  expect(await rules(GroupId)).toEqual(["in tcp 22..22 ::/0"]);
  await destroy(ipv6);
  expect((await ec2.describeSecurityGroupRules(OURS)).SecurityGroupRules).toEqual([]);
});

test("a rule stays in force while it moves between a group and tasks, and while its group is renamed", async () => {
  const [bare, inline] = [group("web"), group("web", { ingress: [ssh] })];
  const task = (name, of) => SecurityGroupRule(name, { groupId: of.out.id, direction: "ingress", ...ssh });
  const id = await idOf([vpc, inline]);
  const [{ SecurityGroupRuleId }] = await rawRules(id);
  expect(failures(await plan([vpc, inline, task("a", inline)]))).toEqual([
    expect.stringContaining("SecurityGroup/web declares tcp 22"),
  ]);

  const renamed = group("front", { ingress: [ssh] }, { renamedFrom: "web" });
  for (const tasks of [[bare, task("a", bare)], [bare, task("b", bare)], [inline], [renamed]]) {
    await converge([vpc, ...tasks], PRUNE);
    expect(await rawRules(id)).toMatchObject([{ SecurityGroupRuleId }]);
  }
  await converge([vpc, group("front")]);
  expect(await rules(id)).toEqual([]);
});

test("a changed description is refused with both values, and a shared group is only checked", async () => {
  await converge([vpc, group("web", { description: "old" })]);
  expect(failures(await plan([vpc, group("web", { description: "new" })]))).toEqual([
    expect.stringContaining("description cannot change from 'old' to 'new'"),
  ]);

  const { GroupId: id } = await ec2.createSecurityGroup({ GroupName: "theirs", Description: "theirs" });
  proxy.reset();
  await converge([SecurityGroup("theirs", { id, egress: [anywhere] })]);
  expect(failures(await attempt([SecurityGroup("theirs", { id, ingress: [ssh] })]))).toEqual([
    expect.stringContaining("shared and never changed"),
  ]);
  expect(proxy.writes()).toEqual({});
});

test("a deletion waits out DependencyViolation", async () => {
  const tasks = [vpc, group("web")];
  await converge(tasks);
  let refusals = 3;
  proxy.reset({ refuse: ({ action }) => action === "DeleteSecurityGroup" && refusals-- > 0 && "DependencyViolation" });
  await destroy(tasks);
  expect(proxy.writes()).toEqual({ DeleteSecurityGroup: 4, DeleteVpc: 1 });
});

test.each([
  [[{ protocol: "all", port: 22, cidr: "10.0.0.0/8" }], "only a tcp or udp rule has a port"],
  [[{ protocol: "tcp", cidr: "10.0.0.0/8" }], "needs a port"],
  [[{ protocol: "tcp", port: 22 }], "exactly one of"],
  [[{ ...ssh, port: [90, 80] }], "the first port is above the last"],
  [[{ ...ssh, description: "Jo's" }], "ingress[0].description"],
  [[{ ...ssh, ports: 1 }], "ports"],
  [[ssh, { ...ssh, protocol: 6 }], "ingress[1]: an earlier rule"],
])("the rules %j are refused before any write", async (ingress, message) => {
  expect(failures(await attempt([vpc, group("web", { ingress })]))).toEqual([expect.stringContaining(message)]);
  expect(proxy.writes()).toEqual({});
});

test("230 groups converge under throttling, within the concurrency cap", async () => {
  const tasks = [vpc, ...Array.from({ length: 230 }, (_, index) => group(`g${index}`, { ingress: [ssh] }))];
  proxy.reset({ throttleEvery: 5 });
  succeeded(await attempt(tasks, { concurrency: 20 }));
  expect(proxy.peak).toBeLessThanOrEqual(20);
  expect((await ec2.describeSecurityGroups(OURS)).SecurityGroups).toHaveLength(230);
  proxy.reset();
  expect(work(succeeded(await plan(tasks)))).toEqual([]);
  expect(proxy.counts(/SecurityGroup/)).toEqual({ DescribeSecurityGroups: 1, DescribeSecurityGroupRules: 1 });
});
