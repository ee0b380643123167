import { generateKeyPairSync } from "node:crypto";
import { get } from "node:https";
import type { CertificateAuthority } from "../certificates.ts";
import { freePort } from "../ports.ts";
import { type RunningProcess, startProcess } from "../process.ts";
import type { ScratchDirectory } from "../scratch.ts";

export interface Setup {
  readonly programs: Readonly<Record<"etcd" | "kube-apiserver" | "kube-controller-manager", string>>;
  readonly scratch: ScratchDirectory;
  readonly authority: CertificateAuthority;
  readonly token: string;
  readonly apiServerFlags: readonly string[];
  /** Writes the administrator's kubeconfig and returns its path. */
  readonly writeKubeconfig: (server: string) => Promise<string>;
}

export interface Servers {
  readonly server: string;
  readonly kubeconfig: string;
  restartApiServer(whileDown?: () => unknown): Promise<void>;
  stop(): Promise<void>;
}

// Nothing is inherited, so the user's proxies and ETCD_* settings cannot reach the servers. Collecting garbage less
// often shortens start-up. etcd 3.4 wants to be told that Arm is meant.
const env = { GOGC: "200", ...(process.arch === "arm64" && { ETCD_UNSUPPORTED_ARCH: "arm64" }) };
const flags = (values: Record<string, string | number | boolean>) =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

/** Starts the three servers and waits until they work. If one fails, none is left running. */
export async function startServers(setup: Setup): Promise<Servers> {
  const { programs, scratch } = setup;
  const [port, etcdPort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const server = `https://127.0.0.1:${port}`;
  const etcdUrl = `http://127.0.0.1:${etcdPort}`;
  const kubeconfig = await setup.writeKubeconfig(server);
  const apiServerArgs = [...(await apiServerFlags(setup, port, etcdUrl)), ...setup.apiServerFlags];

  const running: RunningProcess[] = [];
  let stopped = false;
  const start = (name: keyof Setup["programs"], args: readonly string[]) => {
    if (stopped) throw new Error("The control plane is stopped");
    const started = startProcess(programs[name], args, { env, cwd: scratch.path });
    running.push(started);
    return started;
  };
  const stop = async () => {
    stopped = true;
    await Promise.all(running.map((each) => each.stop()));
  };
  const answers = (path: string) => () => isOk(server + path, setup);

  try {
    const etcd = start("etcd", etcdFlags(etcdUrl, peerPort));
    let apiServer = start("kube-apiserver", apiServerArgs);
    // Waiting on both reports the death of either at once.
    const isReady = answers("/readyz");
    await Promise.race([etcd.waitUntil(isReady), apiServer.waitUntil(isReady)]);
    const controllers = start("kube-controller-manager", controllerFlags(kubeconfig));
    await controllers.waitUntil(answers("/api/v1/namespaces/default/serviceaccounts/default"));

    const restartApiServer = async (whileDown?: () => unknown) => {
      await apiServer.stop();
      try {
        await whileDown?.();
      } finally {
        apiServer = start("kube-apiserver", apiServerArgs);
        await apiServer.waitUntil(isReady);
      }
    };
    return { server, kubeconfig, stop, restartApiServer };
  } catch (error) {
    await stop();
    throw error;
  }
}

function etcdFlags(url: string, peerPort: number): string[] {
  const peerUrl = `http://127.0.0.1:${peerPort}`;
  return flags({
    "data-dir": `etcd-${peerPort}`,
    "listen-client-urls": url,
    "advertise-client-urls": url,
    "listen-peer-urls": peerUrl,
    "initial-advertise-peer-urls": peerUrl,
    "initial-cluster": `default=${peerUrl}`,
    "unsafe-no-fsync": true,
    // A lone member still waits out an election before it serves.
    "heartbeat-interval": 10,
    "election-timeout": 100,
  });
}

async function apiServerFlags({ scratch, authority, token }: Setup, port: number, etcdUrl: string): Promise<string[]> {
  const serving = await authority.issue({ name: "kube-apiserver", hosts: ["127.0.0.1", "localhost", "kubernetes"] });
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const signingKey = await scratch.write("service-account.key", privateKey.export({ type: "sec1", format: "pem" }));
  return flags({
    "etcd-servers": etcdUrl,
    "secure-port": port,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    // With these three, a webhook or APIService that has no backend fails without dialling anything.
    "endpoint-reconciler-type": "none",
    "service-cluster-ip-range": "127.64.0.0/16",
    "enable-aggregator-routing": true,
    "tls-cert-file": await scratch.write("server.crt", serving.cert),
    "tls-private-key-file": await scratch.write("server.key", serving.key),
    "client-ca-file": await scratch.write("ca.crt", authority.cert),
    "token-auth-file": await scratch.write("tokens.csv", `${token},admin,admin,system:masters\n`),
    "authorization-mode": "RBAC",
    "service-account-issuer": "https://127.0.0.1",
    "service-account-key-file": signingKey,
    "service-account-signing-key-file": signingKey,
    "allow-privileged": true,
  });
}

function controllerFlags(kubeconfig: string): string[] {
  return flags({
    kubeconfig,
    controllers: "namespace,garbagecollector,serviceaccount,clusterrole-aggregation",
    "secure-port": 0,
    "leader-elect": false,
    "kube-api-qps": 500,
    "kube-api-burst": 1000,
  });
}

function isOk(url: string, { authority, token }: Setup): Promise<boolean> {
  const headers = { authorization: `Bearer ${token}` };
  return new Promise((resolve, reject) => {
    get(url, { ca: authority.cert, headers, agent: false, signal: AbortSignal.timeout(2000) }, (response) =>
      resolve(response.resume().statusCode === 200),
    ).on("error", reject);
  });
}
