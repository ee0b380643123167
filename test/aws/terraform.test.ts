import { readFile } from "node:fs/promises";
import { cloudup, EbsVolume, Instance, LaunchTemplate, SecurityGroup, Subnet, Vpc } from "@taskwright/aws";
import { secret, text } from "@taskwright/core";
import { scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished, test } from "vitest";
import { succeeded, useAccount } from "./account.ts";
import { example } from "./example.ts";
import { comparable } from "./snapshot.ts";
import { openTofu } from "./tofu.ts";

const { aws, proxy, ec2, attempt } = await useAccount();

/** The compute fields that the example does not use. They share its run, since the provider pauses for ten seconds at a time. */
function rest() {
  const zone = "us-east-1a";
  const vpc = Vpc("other", { cidr: "10.9.0.0/16" });
  const subnet = Subnet("other", { vpcId: vpc.out.id, zone, cidr: "10.9.0.0/24" });
  const group = SecurityGroup("Odd name", {
    vpcId: vpc.out.id,
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
    description: "Costs ${var.x}",
    ingress: [
      { protocol: "icmp", icmpType: 3, icmpCode: 4, cidr: "10.0.0.0/8", description: "Path MTU" },
      { protocol: "icmp", self: true },
      { protocol: "udp", port: [5000, 5010], ipv6Cidr: "2001:db8::/32" },
    ],
  });
  const machine = { image: "ami-12345678", instanceType: "t3.micro", securityGroupIds: [group.out.id] };
  const template = LaunchTemplate("spot", {
    ...machine,
    userData: text`#!/bin/sh\necho "\${HOME} %{x}" ${secret("canary")}\n`,
    instanceProfile: "nodes",
    spot: { maxPrice: 0.05 },
    metadataHopLimit: 2,
    instanceTags: { role: "spot" },
  });
  const db = Instance("db", { ...machine, subnetId: subnet.out.id, userData: "#cloud-config\nhostname: e\u0301\n" });
  // It shares a first line with a secret script, and is no secret for that.
  const plain = LaunchTemplate("plain", { userData: "#!/bin/sh\necho in the open\n" });
  const attachment = { instanceId: db.out.id, device: "/dev/sdf" };
  const volume = EbsVolume("data", { zone, size: 10, iops: 4000, throughput: 200, attachment });
  return cloudup({ region: "us-east-1", name: "rest" }, [vpc, subnet, group, template, plain, db, volume]);
}

test("OpenTofu builds from the example's Terraform what a direct apply builds", { timeout: 600_000 }, async () => {
  const config = { ...example, contexts: [...example.contexts, rest()] };
  succeeded(await attempt(config));
  const direct = await comparable(ec2);
  await aws.reset();

  const out = await scratchDirectory();
  onTestFinished(out.remove);
  succeeded(await attempt(config, { target: "terraform", out: out.path, env: {} }));
  const source = await readFile(`${out.path}/taskwright.tf`, "utf8");
  expect(source).not.toContain("canary");
  expect(source).toContain("echo in the open");
  expect(source.match(/^variable /gm)).toHaveLength(1);
  expect(source).toContain("prevent_destroy = true");

  const variable = `TF_VAR_${/^variable "(\w+)"/m.exec(source)[1]}`;
  const tofu = await openTofu(out.path, { ...aws.env, AWS_ENDPOINT_URL_EC2: proxy.endpoint, [variable]: "canary" });
  await tofu(["validate"]);
  await tofu(["apply", "-auto-approve", "-parallelism=50"]);
  const replan = await tofu(["plan", "-detailed-exitcode"], { allowFailure: true });
  expect(replan.exitCode, replan.stdout.replace(/.*Refreshing.*\n/g, "") + replan.stderr).toBe(0);
  expect(await comparable(ec2)).toEqual(direct);
});
