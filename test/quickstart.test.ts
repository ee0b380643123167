import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { runProcess, scratchDirectory } from "@taskwright/testing";
import { expect, onTestFinished, test } from "vitest";

const tour = (env) =>
  runProcess(process.execPath, [join(import.meta.dirname, "../examples/quickstart/tour.js")], { env });

/** The output of each of the five steps. */
const stepsOf = ({ stdout }) => stdout.split(/^\d\. /m).slice(1);

test("the tour shows both halves, and never calls the cluster that KUBECONFIG names", {
  timeout: 600_000,
}, async () => {
  let calls = 0;
  const usersCluster = createServer((socket) => {
    calls++;
    socket.destroy();
  });
  await once(usersCluster.listen(0, "127.0.0.1"), "listening");
  const scratch = await scratchDirectory();
  onTestFinished(() => Promise.all([usersCluster.close(), scratch.remove()]));
  const kubeconfig = {
    "current-context": "own",
    contexts: [{ name: "own", context: { cluster: "own", user: "own" } }],
    clusters: [{ name: "own", cluster: { server: `https://127.0.0.1:${usersCluster.address().port}` } }],
    users: [{ name: "own", user: { token: "own" } }],
  };

  const KUBECONFIG = await scratch.write("kubeconfig", JSON.stringify(kubeconfig));
  const result = await tour({ ...process.env, KUBECONFIG, SHOP_TOKEN: "canary" });
  const steps = stepsOf(result);
  expect(steps).toHaveLength(5);
  expect(steps[0]).toContain("known after apply");
  for (const drift of ["replicas", "800m", "0777"]) expect(steps[3]).toContain(drift);
  expect(result.stdout + result.stderr).not.toContain("canary");
  expect(calls).toBe(0);
});

test("with no programs and no installer, the tour shows the host half and says what to install", async () => {
  const home = await scratchDirectory();
  onTestFinished(home.remove);
  const steps = stepsOf(await tour({ PATH: home.path, HOME: home.path }));
  expect(steps).toHaveLength(5);
  expect(steps[3]).toContain("800m");
  expect(steps[4]).toMatch(/kube-apiserver.*micromamba or conda/);
});
