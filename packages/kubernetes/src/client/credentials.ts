import { readFile } from "node:fs/promises";
import { createSecureContext } from "node:tls";
import type { ClientCertificate } from "./dial.ts";
import { describeCause } from "./errors.ts";
import type { PluginContext } from "./exec-plugin.ts";
import type { Section } from "./kubeconfig.ts";

export interface Credential {
  readonly authorization?: string;
  readonly certificate?: ClientCertificate;
  /** In milliseconds since the epoch. */
  readonly expiresAt?: number;
}

export interface Credentials {
  current(): Promise<Credential>;
  /** Forgets a credential that the server refused. False when there is no other to be had. */
  refuse(credential: Credential): boolean;
}

const TOKEN_FILE_LIFE_MS = 60_000;

/** The credentials of a kubeconfig's user. As in kubectl, a plugin runs only if nothing else is given. */
export async function credentialsOf(user: Section, context: PluginContext): Promise<Credentials> {
  const certificate = checkedCertificate(user, await user.pem("client-certificate"), await user.pem("client-key"));
  const token = user.text("token") ?? providerToken(user);
  const tokenFile = user.path("tokenFile");
  const username = user.text("username");
  const exec = user.section("exec");

  if (tokenFile) {
    return renewable(async () => {
      const latest = await readFile(tokenFile, "utf8").catch((error) => {
        if (token) return token;
        throw user.error(`cannot read tokenFile: ${describeCause(error)}`);
      });
      return { certificate, authorization: bearer(user, latest), expiresAt: Date.now() + TOKEN_FILE_LIFE_MS };
    });
  }
  if (exec && !token && !username && !certificate) {
    return renewable(async () => {
      const { runPlugin } = await import("./exec-plugin.ts");
      const status = await runPlugin(exec, context);
      return {
        authorization: status.token && bearer(user, status.token),
        certificate: checkedCertificate(user, status.clientCertificateData, status.clientKeyData),
        expiresAt: Date.parse(status.expirationTimestamp ?? "") || undefined,
      };
    });
  }
  const basic = username && `Basic ${Buffer.from(`${username}:${user.text("password") ?? ""}`).toString("base64")}`;
  const fixed = { certificate, authorization: token ? bearer(user, token) : basic };
  return { current: async () => fixed, refuse: () => false };
}

/** However many requests wait, a credential is fetched once, and again only when it expires or is refused. */
function renewable(fetch: () => Promise<Credential>): Credentials {
  let held: Credential | undefined;
  let pending: Promise<Credential> | undefined;
  return {
    async current() {
      if (held && Date.now() < (held.expiresAt ?? Infinity)) return held;
      pending ??= fetch().finally(() => {
        pending = undefined;
      });
      held = await pending;
      return held;
    },
    refuse(credential) {
      if (held === credential) held = undefined;
      return true;
    },
  };
}

function bearer(user: Section, token: string): string {
  const trimmed = token.trim();
  if (!/^[ -~]+$/.test(trimmed)) throw user.error("the token is empty, or is not one line of ASCII");
  return `Bearer ${trimmed}`;
}

function providerToken(user: Section): string | undefined {
  const provider = user.section("auth-provider");
  if (!provider) return undefined;
  const token = provider.text("name") === "oidc" && provider.section("config")?.text("id-token");
  if (!token) throw user.error(`auth-provider "${provider.text("name")}" is not supported; use its exec plugin`);
  return token;
}

function checkedCertificate(user: Section, cert?: string, key?: string): ClientCertificate | undefined {
  if (!cert && !key) return undefined;
  if (!cert || !key) throw user.error("a client certificate and its key must be given together");
  try {
    // An empty list of authorities saves loading the system's.
    createSecureContext({ cert, key, ca: [] });
  } catch (error) {
    throw user.error(`cannot use the client certificate: ${describeCause(error)}`);
  }
  return { cert, key };
}
