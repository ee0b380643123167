import { cpus, totalmem } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Bench, ROOT } from "./bench.ts";
import { report } from "./report.ts";
import { commands } from "./scenarios/commands.ts";
import { ec2 } from "./scenarios/ec2.ts";
import { executor } from "./scenarios/executor.ts";
import { host } from "./scenarios/host.ts";
import { loopback, small } from "./scenarios/no-change.ts";
import { objects } from "./scenarios/objects.ts";
import { prometheus } from "./scenarios/prometheus.ts";
import { startup } from "./scenarios/startup.ts";

const SCENARIOS = { startup, executor, objects, loopback, small, prometheus, host, ec2, commands };

const USAGE = `Usage: npm run bench -- [SCENARIO...] [options]

Scenarios: ${Object.keys(SCENARIOS).join(", ")}. The default is all of them.

  --rounds N             timings of each command (default 5)
  --slow-rounds N        the same for slow peers and tenfold inputs (default 1; 0 leaves them out)
  --kube-prometheus DIR  the manifests directory of kube-prometheus`;

function parse() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: "string", default: "5" },
      "slow-rounds": { type: "string", default: "1" },
      "kube-prometheus": { type: "string", default: join(ROOT, "../shared/manifests/kube-prometheus") },
      help: { type: "boolean", short: "h" },
    },
  });
  const stray = positionals.find((name) => !Object.hasOwn(SCENARIOS, name));
  if (stray) throw new Error(`there is no scenario "${stray}"`);
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number from 1 up");
  if (!/^\d+$/.test(values["slow-rounds"])) throw new Error("--slow-rounds takes a whole number");
  return {
    help: values.help,
    names: positionals.length > 0 ? positionals : Object.keys(SCENARIOS),
    rounds: Number(values.rounds),
    slowRounds: Number(values["slow-rounds"]),
    kubePrometheus: resolve(process.env.INIT_CWD ?? ".", values["kube-prometheus"]),
  };
}

let options: ReturnType<typeof parse>;
try {
  options = parse();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}

if (options.help) console.log(USAGE);
else {
  const memory = Math.round(totalmem() / 2 ** 30);
  console.log(`${cpus().length} × ${cpus()[0].model}, ${memory} GB, ${process.platform}, Node ${process.version}\n`);
  for (const name of options.names) {
    const bench = await Bench.start(options);
    try {
      const targets = await SCENARIOS[name](bench);
      console.log(`## ${name}\n\n${report(bench.results, targets)}`);
    } catch (error) {
      console.log(`## ${name}\n\n${report(bench.results, [])}Failed: ${error.message}\n`);
      process.exitCode = 1;
    } finally {
      await bench.stop();
    }
  }
}
