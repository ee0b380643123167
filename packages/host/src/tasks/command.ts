import { defineTask, Skip, type Spec, z } from "@taskwright/core";
import { hasCode } from "../errors.ts";
import { checkArguments } from "../system/arguments.ts";
import { argv, invocationFields, invoke, mayInvoke } from "../system/invocation.ts";
import type { Finished } from "../system/program.ts";
import { leftNotice } from "../system/running.ts";
import type { Host } from "./path-task.ts";

const fields = {
  ...invocationFields,
  /** Exits with 0 when the command has done its work. It runs in a dry run too, so it must change nothing. */
  check: argv,
  /** The command's standard input. Unlike its arguments, other users cannot see it. */
  input: z.string().optional(),
};

/**
 * A command that runs only while its check fails.
 * @example Command("init db", { command: ["shop", "init"], check: ["test", "-e", "/var/lib/shop/db"] })
 */
export const Command = defineTask({
  type: "Command",
  spec: fields,
  checkSpec: (task) =>
    checkArguments(task, ([name]) => name === "command" || name === "check", "Pass it in input or env"),
  async find(ctx: Host, { known, spec }) {
    if (!mayInvoke(ctx, known)) throw new Skip(leftNotice(ctx));
    return (await check(ctx, spec)).status === 0 ? {} : undefined;
  },
  diff: (_, { planned, actual }) => (actual ? [] : [{ path: ["command"], after: planned.command }]),
  render: {
    async local(ctx, { spec }) {
      await invoke(ctx, spec, { input: spec.input });
      const { status, tail } = await check(ctx, spec);
      if (status !== 0) throw new Error(`the command succeeded, but its check still fails${tail && `:\n${tail}`}`);
    },
  },
});

function check(ctx: Host, spec: Spec<typeof fields>): Promise<Pick<Finished, "status" | "tail">> {
  return invoke(ctx, { command: spec.check, env: spec.env, cwd: spec.cwd }, { accept: "any" }).catch((error) => {
    // The program or the directory may be the very thing that is yet to be installed.
    if (hasCode(error, "ENOENT")) return { status: 127, tail: error.message };
    throw error;
  });
}
