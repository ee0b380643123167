import { derive, type Task, type TaskOptions } from "@taskwright/core";
import { NODE_GROUP } from "@taskwright/stores/readonly";
import { groupOf } from "../boot.ts";
import type { HostServices } from "../services.ts";
import { File, Service } from "../tasks/index.ts";
import type { Host } from "../tasks/path-task.ts";
import { nodeupCommand } from "./command.ts";
import { formatEnvironment } from "./environment.ts";
import type { InstallOptions } from "./options.ts";

/** The environment file, and the unit that runs nodeup with it. */
export function bootTasks(
  ctx: Host,
  options: InstallOptions,
  dependsOn: TaskOptions["dependsOn"],
): Task<HostServices>[] {
  const { nodeup = "nodeup", group = nodeup } = options;
  const command = nodeupCommand(ctx, options);
  const name = `taskwright-${ctx.configName}-${nodeup}`;
  const variables = { ...options.environment, [NODE_GROUP]: groupOf(ctx, group) };
  const environment = File(`/etc/${name}.env`, { contents: derive(variables, formatEnvironment), mode: 0o600 });

  const unit = {
    Unit: {
      Description: `Taskwright: apply ${nodeup} of ${ctx.configName}`,
      // By default multi-user.target would wait for nodeup, and nodeup may start a service that waits for that target.
      DefaultDependencies: "no",
      Wants: "network-online.target",
      After: "basic.target network-online.target",
      Conflicts: "shutdown.target",
      Before: "shutdown.target",
      StartLimitIntervalSec: 0,
    },
    Service: {
      Type: "oneshot",
      RemainAfterExit: "yes",
      EnvironmentFile: environment.name,
      ExecStart: command,
      Restart: "on-failure",
      RestartSec: "10s",
    },
    Install: { WantedBy: "multi-user.target" },
  };
  // nodeup needs the root's lock, which this run holds. To wait for the unit would be a deadlock.
  const spec = { unit, enabled: true, running: true, wait: false, restartOn: [environment] };
  return [environment, Service(`${name}.service`, spec, { dependsOn })];
}
