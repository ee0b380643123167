import { basename } from "node:path";
import type { Environment } from "@taskwright/testing";

const WITHOUT_START_UP_FILES = new Map([
  ["bash", ["--norc", "--noprofile"]],
  ["zsh", ["--no-rcs"]],
  ["fish", ["--no-config", "--init-command", "function fish_prompt; echo -n '(sandbox) $ '; end"]],
]);

/** The user's shell without its start-up files, which often export a `KUBECONFIG` or an `AWS_PROFILE`. */
export function bareShell(env: Environment): [command: string[], env: Environment] {
  const { SHELL = "" } = env;
  const flags = WITHOUT_START_UP_FILES.get(basename(SHELL));
  return [flags ? [SHELL, ...flags] : ["/bin/sh"], { ...env, PS1: "(sandbox) $ " }];
}
