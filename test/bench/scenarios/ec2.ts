import { rm } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { EC2 } from "@aws-sdk/client-ec2";
import { awsEnvironment, startAwsEmulator } from "@taskwright/testing";
import { comparable } from "../../aws/snapshot.ts";
import { openTofu } from "../../aws/tofu.ts";
import { type Bench, programs, tasks } from "../bench.ts";
import { startRelay } from "../relay.ts";
import { TENFOLD } from "../results.ts";
import { networkConfig } from "../workloads/network.ts";

const APPLY = "104 EC2 resources, far, apply";
const PLAN = "104 EC2 resources, far, empty plan";
const OPENTOFU = {
  programs: ["tofu"],
  packages: ["opentofu=1.11", "terraform-provider-aws=6"],
  files: ["plugins"],
} as const;
const TOFU_FLAGS = ["-parallelism=64", "-input=false", "-no-color"];

/** OpenTofu applies the Terraform that the same config gives. The account is emptied for each tool. */
export async function ec2(bench: Bench) {
  const { results, scratch } = bench;
  const aws = bench.use(await startAwsEmulator({ onProgress: console.error }));
  let requests = 0;
  const relay = bench.use(
    await startRelay(aws.endpoint, (chunk) => {
      if (/^(GET|POST) \//.test(chunk.toString("latin1", 0, 6))) requests++;
    }),
  );
  const credentials = { accessKeyId: "testing", secretAccessKey: "testing" };
  const account = new EC2({ endpoint: aws.endpoint, region: "us-east-1", credentials });
  const cwd = join(scratch.path, "terraform");
  const site = { env: awsEnvironment(relay.url), meter: async () => ({ requests }) };
  const tofuSite = { ...site, cwd, env: { ...site.env, TF_CLI_CONFIG_FILE: devNull, GOGC: "400" } };

  async function turn(tool: string, apply: string[], plan: string[], where = site) {
    await aws.reset();
    // moto builds a region on the first call to it.
    await account.describeVpcs({});
    await bench.time(APPLY, tool, apply, where);
    await bench.time(PLAN, tool, [...plan, tool === "OpenTofu" ? "-detailed-exitcode" : "--detailed-exitcode"], where);
    if (tool !== TENFOLD) bench.sameState(APPLY, tool, await comparable(account));
  }
  const ours = (tool: string, config: string) =>
    turn(tool, tasks("run", "-c", config, "--target=direct"), tasks("run", "-c", config));

  const config = await scratch.write("tasks.config.ts", networkConfig(20));
  await bench.run(tasks("run", "--target=terraform", "--out", cwd), site);
  const { tofu } = await programs(OPENTOFU);
  await openTofu(cwd, aws.env);
  for (const _ of bench.rounds(3)) {
    await ours("tasks", config);
    if (bench.options.slowRounds === 0) continue;
    await rm(join(cwd, "terraform.tfstate"), { force: true });
    await turn("OpenTofu", [tofu, "apply", "-auto-approve", ...TOFU_FLAGS], [tofu, "plan", ...TOFU_FLAGS], tofuSite);
  }
  const large = await scratch.write("tenfold.config.ts", networkConfig(207));
  for (const { withSlow } of bench.rounds()) if (withSlow) await ours(TENFOLD, large);

  return [
    results.faster(APPLY, "OpenTofu", 3),
    results.faster(PLAN, "OpenTofu", 8),
    results.most(PLAN, "requests", 15),
    ...[APPLY, PLAN].flatMap((work) => results.tenfold(work)),
  ];
}
