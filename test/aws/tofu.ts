import { mkdir, readdir, realpath, symlink } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { findPrograms, type RunOptions, runProcess } from "@taskwright/testing";

const OPENTOFU = {
  programs: ["tofu"],
  packages: ["opentofu=1.11", "terraform-provider-aws=6"],
  files: ["plugins"],
} as const;

/**
 * Initialises the Terraform in `dir`, and gives a function that runs OpenTofu there. It is offline: the provider comes
 * from conda-forge's mirror, and `awsEnv` points it at the emulator.
 */
export async function openTofu(dir: string, awsEnv: Record<string, string>) {
  const programs = await findPrograms(OPENTOFU);
  const env = {
    ...awsEnv,
    PATH: process.env.PATH,
    HOME: dir,
    TF_CLI_CONFIG_FILE: devNull,
    TF_INPUT: "0",
    TF_CLI_ARGS: "-no-color",
    GOGC: "400",
  };
  const tofu = (args: string[], options?: RunOptions) =>
    runProcess(programs.tofu, args, { ...options, cwd: dir, env: { ...env, ...options?.env } });

  // The mirror files the provider under Terraform's registry, and OpenTofu looks under its own.
  const plugins = join(await realpath(programs.tofu), "../../plugins");
  const [filedUnder] = await readdir(plugins);
  const wantedUnder = /provider\[([^/]+)\//.exec((await tofu(["providers"])).stdout)?.[1] ?? filedUnder;
  const mirror = join(dir, ".mirror");
  const source = join(plugins, filedUnder, "hashicorp/aws");
  const [version] = await readdir(source);
  const [platform] = await readdir(join(source, version));
  const target = join(mirror, wantedUnder, "hashicorp/aws", version);
  await mkdir(target, { recursive: true });
  await symlink(join(source, version, platform), join(target, platform));
  await tofu(["init", `-plugin-dir=${mirror}`]);
  return tofu;
}
