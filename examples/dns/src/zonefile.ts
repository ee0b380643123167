import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineTarget, type Target } from "@taskwright/core";
import type { DnsRecord, RecordData } from "./zone.ts";

/** Collects records, to be written for a BIND zone's `$INCLUDE`. */
export class ZoneFile {
  readonly #lines: string[] = [];

  add(zone: string, name: string, data: RecordData): DnsRecord {
    const fqdn = `${name}.${zone}`;
    this.#lines.push(`${fqdn}. ${data.ttl} IN A ${data.address}\n`);
    return { ...data, id: fqdn, name, fqdn };
  }

  async save(directory: string): Promise<void> {
    await mkdir(directory, { recursive: true });
    await writeFile(join(directory, "records.zone"), this.#lines.sort().join(""));
  }
}

/** `--target=zonefile --out DIR` writes the records to a file, and never calls the provider. */
export const zonefile: Target<ZoneFile> = defineTarget({
  name: "zonefile",
  live: false,
  create: () => new ZoneFile(),
  finish: (file, { out, dir }) => file.save(out ?? join(dir, "out")),
});
