import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { isatty } from "node:tty";
import { describeCause } from "./errors.ts";
import type { Environment, Section } from "./kubeconfig.ts";

export interface PluginContext {
  readonly env: Environment;
  readonly interactive?: boolean;
  readonly cluster: Section;
  readonly ca: string | undefined;
  /** Ends a plugin that is still running. */
  readonly closed: AbortSignal;
}

export interface PluginStatus {
  readonly token?: string;
  readonly clientCertificateData?: string;
  readonly clientKeyData?: string;
  readonly expirationTimestamp?: string;
}

/** Runs a kubeconfig's credential plugin. Its standard output is secret, and appears in no error. */
export async function runPlugin(exec: Section, context: PluginContext): Promise<PluginStatus> {
  const name = exec.text("command");
  const apiVersion = exec.text("apiVersion");
  if (!name || !apiVersion) throw exec.error("exec needs a command and an apiVersion");
  const failure = (problem: string) =>
    exec.error(`the credential plugin ${name} ${problem.trim().replace(/\s*\n\s*/g, " ")}`);

  const hasTerminal = context.interactive ?? isatty(2);
  const mode = exec.text("interactiveMode");
  const interactive = mode !== "Never" && hasTerminal && isatty(0);
  if (mode === "Always" && !interactive) throw failure("needs a terminal");
  const cluster = exec.flag("provideClusterInfo") ? clusterInfo(context) : undefined;

  const child = spawn(/[\\/]/.test(name) ? (exec.path("command") as string) : name, exec.texts("args"), {
    env: {
      ...context.env,
      ...Object.fromEntries(exec.sections("env").map((entry) => [entry.text("name"), entry.text("value") ?? ""])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ kind: "ExecCredential", apiVersion, spec: { interactive, cluster } }),
    },
    // A plugin shows its sign-in prompt on standard error.
    stdio: [interactive ? "inherit" : "ignore", "pipe", hasTerminal ? "inherit" : "pipe"],
    signal: context.closed,
  });
  const outputs = Promise.all([child.stdout, child.stderr].map((stream) => (stream ? text(stream) : "")));
  const [[code, signal], [stdout = "", stderr = ""]] = await Promise.all([once(child, "exit"), outputs]).catch(
    (error) => {
      const hint = exec.text("installHint") ?? "";
      throw failure(error.code === "ENOENT" ? `is not installed. ${hint}` : `cannot run: ${describeCause(error)}`);
    },
  );
  if (code !== 0) throw failure(`failed (${signal ?? `exit ${code}`})${stderr && `: ${stderr.slice(-1000)}`}`);

  const reply = parseReply(stdout);
  if (reply?.apiVersion !== apiVersion) throw failure(`did not print an ExecCredential of ${apiVersion}`);
  if (!reply.status?.token && !reply.status?.clientCertificateData) throw failure("gave no token or certificate");
  return reply.status;
}

function parseReply(output: string): { apiVersion?: string; status?: PluginStatus } | undefined {
  try {
    return JSON.parse(output);
  } catch {
    return undefined;
  }
}

function clusterInfo({ cluster, ca }: PluginContext): object {
  const extension = cluster.sections("extensions").find((e) => e.text("name") === "client.authentication.k8s.io/exec");
  return {
    server: cluster.text("server"),
    "tls-server-name": cluster.text("tls-server-name"),
    "insecure-skip-tls-verify": cluster.flag("insecure-skip-tls-verify") || undefined,
    "certificate-authority-data": ca && Buffer.from(ca).toString("base64"),
    "proxy-url": cluster.text("proxy-url"),
    "disable-compression": cluster.flag("disable-compression") || undefined,
    config: extension?.fields.extension,
  };
}
