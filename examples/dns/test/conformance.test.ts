import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { secret } from "@taskwright/core";
import { checkTask } from "@taskwright/testing";
import { onTestFinished, test } from "vitest";
import { ARecord, dns } from "../src/index.ts";

test("ARecord conforms", async () => {
  const provider = spawn(process.execPath, [join(import.meta.dirname, "../provider.js"), "0"]);
  onTestFinished(() => void provider.kill());
  const api = String(await once(provider.stdout, "data")).trim();
  const records = `${api}/zones/shop.example/records`;
  const list = async () => (await fetch(records)).json();

  await checkTask(ARecord, {
    context: (tasks) => dns({ zone: "shop.example", api }, tasks),
    samples: [{ address: "192.0.2.10" }, { address: secret("192.0.2.20"), ttl: 60 }],
    list,
    drift: async () => fetch(`${records}/${(await list())[0].id}`, { method: "PATCH", body: '{ "ttl": 5 }' }),
  });
});
