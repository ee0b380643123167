import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { secret } from "@taskwright/core";
import * as stores from "@taskwright/stores";
import { stores as context } from "../../packages/stores/test/harness.ts";
import { filesIn, scratch } from "./files.ts";
import { conformanceOf } from "./suite.ts";

const conforms = conformanceOf([stores]);

async function stored(directory, ...needs) {
  const configBase = await scratch();
  return {
    context: (tasks) => context({ configBase }, [...needs, ...tasks]),
    list: () => filesIn(join(configBase, directory)),
    waive: { delete: "nothing is ever deleted from the stores" },
  };
}

conforms(stores.Keypair, async () => {
  const ca = stores.Keypair("ca", { usage: "ca" });
  const site = await stored("pki", ca);
  const server = { usage: "server", signer: ca.out.name };
  return {
    ...site,
    samples: [
      { ...server, dnsNames: ["api.test"] },
      { ...server, dnsNames: ["api.test", "www.test"] },
    ],
    drift: () => rmSync(site.list().find(({ path }) => path.endsWith("issued/sample.json")).path),
  };
});

conforms(stores.Secret, async () => {
  const site = await stored("secrets");
  return {
    ...site,
    samples: [{}, { value: "canary-given" }, { value: secret("canary-wrapped") }],
    drift() {
      const [{ path, text }] = site.list();
      writeFileSync(path, text.replace("canary-wrapped", "canary-edited"));
    },
    secrets: () => ["canary-edited"],
  };
});
