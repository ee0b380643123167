import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { openConfigBase, openKeystore, openSecretStore } from "@taskwright/stores";
import { Step, site } from "./harness.ts";

const [job, location] = process.argv.slice(2);

if (job === "hold") {
  const act = () => process.send("holding") && sleep(60_000);
  const result = await site(".", location).apply([Step("hold", { act })]);
  process.send(result.errors.map(({ message }) => message).join(), () => process.exit());
} else {
  // No lock here, so that only create-if-absent decides.
  const base = openConfigBase(location);
  const [keystore, secrets] = [openKeystore(base), openSecretStore(base)];
  const jobs = {
    secret: async (name) => (await secrets.getOrCreate(name)).reveal(),
    async keypair(name, request) {
      const { certificate, privateKey } = await keystore.ensure(name, request);
      return { certificate, privateKey: privateKey.reveal() };
    },
  };
  process.on("message", async ([kind, name, request]) => process.send(await jobs[kind](name, request)));
  process.send("ready");
  await once(process, "disconnect");
  base[Symbol.dispose]();
}
