import { delimiter } from "node:path";
import type { Environment } from "@taskwright/testing";
import type { Running } from "./services.ts";

/** What tells an SDK, kubectl, Helm or Terraform where a cluster or an account is, or how to sign in to it. */
const POINTS_OUTSIDE = /^(AWS_|AMAZON_|EC2_|BOTO_|KUBE_|KUBERNETES_|KUBECONFIG$|HELM_KUBE)/;
/** These name start-up files, which could set any of those again. */
const SHELL_START_UP = /^(ENV|BASH_ENV|PROMPT_COMMAND)$/;

/** The user's environment, with the sandbox in place of their cluster and account. */
export function sandboxEnvironment(own: Environment, services: readonly Running[], scratch: string): Environment {
  const kept = Object.entries(own).filter(([name]) => !POINTS_OUTSIDE.test(name) && !SHELL_START_UP.test(name));
  // An empty value only cancels one of the user's, and the AWS CLI would take it for a profile's name.
  const added = services.flatMap(({ env }) => Object.entries(env)).filter(([, value]) => value !== "");
  const joined = (separator: string, ...parts: (string | undefined)[]): string => parts.filter(Boolean).join(separator);
  const direct = (name: string, other: string): string =>
    own[name] === "*" ? "*" : joined(",", own[name] ?? own[other], "127.0.0.1");
  return {
    ...Object.fromEntries([...kept, ...added]),
    PATH: joined(delimiter, ...services.map(({ bin }) => bin), own.PATH),
    NO_PROXY: direct("NO_PROXY", "no_proxy"),
    no_proxy: direct("no_proxy", "NO_PROXY"),
    // Even a zsh script reads .zshenv from here.
    ZDOTDIR: scratch,
    TASKWRIGHT_SANDBOX: "1",
  };
}
