import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { type CertificateAuthority, certificateAuthority } from "../certificates.ts";
import { retryOnTakenPort } from "../ports.ts";
import { type ProcessResult, type RunOptions, runProcess } from "../process.ts";
import { type FindOptions, findPrograms } from "../programs.ts";
import { scratchDirectory } from "../scratch.ts";
import { startServers } from "./servers.ts";

export interface ControlPlaneOptions extends FindOptions {
  /** More flags for kube-apiserver, such as `--max-requests-inflight=1`. */
  readonly apiServerFlags?: readonly string[];
}

export interface User {
  readonly user: string;
  readonly groups?: readonly string[];
  /** The namespace of the kubeconfig's context. */
  readonly namespace?: string;
}

export interface ControlPlane extends AsyncDisposable {
  /** The path of an administrator's kubeconfig, which signs in with `token`. */
  readonly kubeconfig: string;
  /** The API server's URL. */
  readonly server: string;
  readonly token: string;
  /** Signed the server's certificate, and is trusted for client certificates. */
  readonly authority: CertificateAuthority;
  /** Add these to a program's environment to point it at this cluster. */
  readonly env: Readonly<Record<string, string>>;
  /** The path of the kubectl that matches the server. */
  readonly kubectlPath: string;
  /** Runs kubectl as the administrator. Throws `ProcessFailed` if it fails, unless `allowFailure` is set. */
  kubectl(args: readonly string[], options?: RunOptions): Promise<ProcessResult>;
  /** The path of a kubeconfig with a client certificate for a user, who may do nothing until RBAC says so. */
  kubeconfigFor(user: User): Promise<string>;
  /** Kills the API server, calls `whileDown`, and starts it again on the same port with the same data. */
  restartApiServer(whileDown?: () => unknown): Promise<void>;
  stop(): Promise<void>;
}

const KUBERNETES = {
  programs: ["kube-apiserver", "kube-controller-manager", "kubectl", "etcd"],
  packages: ["kubernetes-server=1.34", "kubernetes-client=1.34", "etcd"],
} as const;

const base64 = (text: string) => Buffer.from(text).toString("base64");

/**
 * Starts a throwaway etcd, kube-apiserver and controller manager on loopback. There is no kubelet, so Pods never run.
 * Its processes and files go with `stop()`, or else with this process.
 */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const programs = await findPrograms(KUBERNETES, options);
  options.onProgress?.("Starting etcd, kube-apiserver and kube-controller-manager on 127.0.0.1");
  const [scratch, authority] = await Promise.all([scratchDirectory(), certificateAuthority()]);
  const token = randomUUID();

  const writeKubeconfig = (server: string, user: object = { token }, namespace?: string) => {
    const name = "taskwright";
    const config = {
      apiVersion: "v1",
      kind: "Config",
      "current-context": name,
      contexts: [{ name, context: { cluster: name, user: name, namespace } }],
      clusters: [{ name, cluster: { server, "certificate-authority-data": base64(authority.cert) } }],
      users: [{ name, user }],
    };
    return scratch.write(`kubeconfig-${randomUUID().slice(0, 8)}`, JSON.stringify(config, null, 2), { mode: 0o600 });
  };

  const setup = { programs, scratch, authority, token, writeKubeconfig, apiServerFlags: options.apiServerFlags ?? [] };
  const servers = await retryOnTakenPort(() => startServers(setup)).catch(async (error) => {
    await scratch.remove();
    throw error;
  });
  const { server, kubeconfig, restartApiServer } = servers;
  // kubectl would otherwise keep a cache in the user's home and follow their preferences.
  const env = { KUBECONFIG: kubeconfig, KUBECACHEDIR: join(scratch.path, "kubectl-cache"), KUBERC: "off" };
  const stop = () => servers.stop().then(scratch.remove);

  return {
    kubeconfig,
    server,
    token,
    authority,
    env,
    kubectlPath: programs.kubectl,
    kubectl: (args, run) =>
      runProcess(programs.kubectl, args, { ...run, env: { ...process.env, ...env, ...run?.env } }),
    async kubeconfigFor({ user, groups, namespace }) {
      const { cert, key } = await authority.issue({ name: user, groups });
      const credentials = { "client-certificate-data": base64(cert), "client-key-data": base64(key) };
      return writeKubeconfig(server, credentials, namespace);
    },
    restartApiServer,
    stop,
    [Symbol.asyncDispose]: stop,
  };
}
