import { readFile } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { type Credentials, credentialsOf } from "./credentials.ts";
import type { Endpoint } from "./dial.ts";
import { KubeconfigError } from "./errors.ts";
import { type Environment, type Kubeconfig, loadKubeconfig, Section } from "./kubeconfig.ts";
import { isLoopback, parseProxy, proxyFromEnvironment } from "./proxy.ts";

export interface ConnectionOptions {
  /** Gives `KUBECONFIG`, `HOME`, the proxy and in-cluster variables, and is a credential plugin's environment. */
  readonly env: Environment;
  /** As kubectl's `--kubeconfig`: this file alone, and it must exist. */
  readonly kubeconfig?: string;
  /** As kubectl's `--context`. */
  readonly context?: string;
  /** As kubectl's `--namespace`. */
  readonly namespace?: string;
  /** Whether a credential plugin may talk to the user. Default: when standard error is a terminal. */
  readonly interactive?: boolean;
  /** Where a Pod's service account is mounted. */
  readonly serviceAccountDirectory?: string;
}

/** Where to connect and as whom. */
export interface Connection {
  readonly endpoint: Endpoint;
  readonly context: string | undefined;
  readonly namespace: string;
  readonly credentials: Credentials;
  readonly impersonation: Readonly<Record<string, string[]>>;
  readonly compress: boolean;
}

interface Selection {
  readonly context?: string;
  readonly namespace?: string;
  readonly cluster: Section;
  readonly user: Section;
}

const NOBODY = new Section({}, "", "");

/** Works out the connection as kubectl does, but never falls back to `localhost:8080`. */
export async function resolveConnection(options: ConnectionOptions, closed: AbortSignal): Promise<Connection> {
  const [config, pod] = await Promise.all([loadKubeconfig(options.kubeconfig, options.env), inCluster(options)]);
  const name = options.context || config.currentContext;
  const selected = name ? select(config, name) : options.kubeconfig ? undefined : pod;
  if (!selected) {
    throw new KubeconfigError(
      config.contexts.size > 0
        ? `No current context in ${config.files.join(", ")}. Choose one of: ${[...config.contexts.keys()].join(", ")}`
        : `No cluster is configured in ${config.files.join(", ") || "this environment"}. Name a kubeconfig, or set KUBECONFIG`,
    );
  }
  const { cluster } = selected;
  const endpoint = await endpointOf(cluster, options.env);
  // Like kubectl, keep credentials off a connection that anyone on the way can read.
  const user = endpoint.url.protocol === "https:" ? selected.user : NOBODY;
  const isNear = isLoopback(endpoint.url) && !endpoint.proxy;
  return {
    endpoint,
    context: selected.context,
    namespace: options.namespace || selected.namespace || pod?.namespace || "default",
    credentials: await credentialsOf(user, { ...options, cluster, ca: endpoint.ca, closed }),
    impersonation: impersonationOf(selected.user),
    compress: !isNear && !cluster.flag("disable-compression"),
  };
}

function select(config: Kubeconfig, name: string): Selection {
  const lookUp = (kind: "context" | "cluster" | "user", key: string) => {
    const entries = config[`${kind}s`];
    const entry = entries.get(key);
    if (entry) return entry;
    const known = [...entries.keys()].join(", ") || "none";
    throw new KubeconfigError(`No ${kind} "${key}" in ${config.files.join(", ")} (it has: ${known})`);
  };
  const context = lookUp("context", name);
  const user = context.text("user");
  return {
    context: name,
    namespace: context.text("namespace"),
    cluster: lookUp("cluster", context.text("cluster") ?? ""),
    user: user ? lookUp("user", user) : NOBODY,
  };
}

async function inCluster({ env, serviceAccountDirectory }: ConnectionOptions): Promise<Selection | undefined> {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  const directory = serviceAccountDirectory ?? "/var/run/secrets/kubernetes.io/serviceaccount";
  const read = (name: string) => readFile(join(directory, name), "utf8").catch(() => "");
  if (!host || !port || !(await read("token"))) return undefined;
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const fields = { server, "certificate-authority": "ca.crt", tokenFile: "token" };
  const account = new Section(fields, join(directory, "token"), "the Pod's service account");
  return { cluster: account, user: account, namespace: env.POD_NAMESPACE || (await read("namespace")).trim() };
}

async function endpointOf(cluster: Section, env: Environment): Promise<Endpoint> {
  const server = cluster.text("server");
  if (!server) throw cluster.error("no server is set");
  const url = URL.parse(server.includes("://") ? server : `https://${server}`);
  if (!url || !/^https?:$/.test(url.protocol)) throw cluster.error("server is not an http or https URL");
  const ca = await cluster.pem("certificate-authority");
  const insecure = cluster.flag("insecure-skip-tls-verify");
  if (ca && insecure) throw cluster.error("set certificate-authority or insecure-skip-tls-verify, not both");
  const proxyUrl = cluster.text("proxy-url");
  const proxy = proxyUrl ? parseProxy(proxyUrl, cluster.error("proxy-url").message) : proxyFromEnvironment(url, env);
  return { url, ca, insecure, proxy, serverName: cluster.text("tls-server-name") };
}

function impersonationOf(user: Section): Record<string, string[]> {
  const extra = user.section("as-user-extra") ?? NOBODY;
  const headers: Record<string, string[]> = {};
  const add = (name: string, ...values: (string | undefined)[]) => {
    for (const value of values.filter((each) => each !== undefined)) {
      // HTTP/2 drops a malformed header in silence, and we would then act with the user's own rights.
      if (/^$|^\s|\s$|\p{Cc}/u.test(value)) throw user.error(`cannot impersonate ${JSON.stringify(value)}`);
      // Node writes headers as Latin-1, and the server reads UTF-8.
      headers[name] = [...(headers[name] ?? []), Buffer.from(value).toString("latin1")];
    }
  };
  add("impersonate-user", user.text("as"));
  add("impersonate-uid", user.text("as-uid"));
  add("impersonate-group", ...user.texts("as-groups"));
  for (const key of Object.keys(extra.fields)) {
    add(`impersonate-extra-${encodeURIComponent(key).toLowerCase()}`, ...extra.texts(key));
  }
  return headers;
}
