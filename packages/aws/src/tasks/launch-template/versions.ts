import { randomUUID } from "node:crypto";
import type { LaunchTemplate, LaunchTemplateVersion as Version } from "@aws-sdk/client-ec2";
import { defineService, type Service, TryAgainLater } from "@taskwright/core";
import { once } from "../../ec2/batch.ts";
import type { Cloud } from "../../ec2/cloud.ts";
import type { Ec2Services } from "../../resource/definition.ts";

/** The versions that a run has met. A version never changes, so none is read twice. */
export class KnownVersions {
  /** The version that this run made the default, by template. */
  readonly promoted: Map<string, number | undefined> = new Map();
  readonly #run = randomUUID();
  readonly #cloud: Cloud;
  readonly #known = new Map<string, Version>();
  readonly #listDefaults = once(() => this.#read(undefined, "$Default"));

  constructor(cloud: Cloud) {
    this.#cloud = cloud;
  }

  async defaultOf({ LaunchTemplateId: id, DefaultVersionNumber: number }: LaunchTemplate): Promise<Version> {
    const key = `${id} ${number}`;
    if (!this.#known.has(key)) await this.#listDefaults();
    if (!this.#known.has(key)) await this.#read(id, String(number));
    const version = this.#known.get(key);
    if (!version) throw new TryAgainLater(`EC2 does not show version ${number} of ${id} yet`);
    return version;
  }

  remember(version: Version): void {
    this.#known.set(`${version.LaunchTemplateId} ${version.VersionNumber}`, version);
  }

  /** The same for each try, in one run, to add a version after this template's default. */
  tokenFor({ LaunchTemplateId, DefaultVersionNumber }: LaunchTemplate): string {
    return `${this.#run}-${LaunchTemplateId}-${DefaultVersionNumber}`;
  }

  async #read(LaunchTemplateId: string | undefined, version: string): Promise<void> {
    const request = { LaunchTemplateId, Versions: [version], MaxResults: LaunchTemplateId ? undefined : 200 };
    for (const page of await this.#cloud.pages("DescribeLaunchTemplateVersions", request)) {
      for (const each of page.LaunchTemplateVersions ?? []) this.remember(each);
    }
  }
}

export const versions: Service<KnownVersions, Ec2Services> = defineService(
  "launch template versions",
  (_, { cloud }) => new KnownVersions(cloud),
);
