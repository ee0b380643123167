import { once } from "node:events";
import { connect as connectTcp, isIP, type Socket } from "node:net";
import { type ConnectionOptions, checkServerIdentity, connect as connectTls } from "node:tls";
import { addressOf } from "./proxy.ts";
import { abortable } from "./signals.ts";

export interface Endpoint {
  readonly url: URL;
  /** Default: the authorities that Node trusts. */
  readonly ca?: string;
  readonly insecure: boolean;
  readonly serverName?: string;
  readonly proxy?: URL;
}

export interface ClientCertificate {
  readonly cert: string;
  readonly key: string;
}

export interface DialOptions {
  readonly certificate: ClientCertificate | undefined;
  readonly protocols: string[];
  readonly signal: AbortSignal;
}

/** Opens a socket to the server, through the proxy if there is one, and completes the TLS handshake. */
export async function dial(endpoint: Endpoint, { certificate, protocols, signal }: DialOptions): Promise<Socket> {
  const { url, proxy } = endpoint;
  const tcp = connectTcp({ ...addressOf(proxy ?? url), noDelay: true, keepAlive: true, keepAliveInitialDelay: 15_000 });
  // Each step below reports its own errors; this covers the moments between them.
  tcp.on("error", () => {});
  try {
    await once(tcp, "connect", { signal });
    const socket = proxy ? await abortable(throughProxy(tcp, proxy, url, signal), signal) : tcp;
    if (url.protocol === "http:") return socket;
    // As for kubectl, the authority may be an intermediate one.
    const options = {
      ...certificate,
      ca: endpoint.ca,
      allowPartialTrustChain: true,
      rejectUnauthorized: !endpoint.insecure,
    };
    return await secure(socket, endpoint.serverName ?? addressOf(url).host, signal, {
      ...options,
      ALPNProtocols: protocols,
    });
  } catch (error) {
    tcp.destroy();
    throw error;
  }
}

async function secure(socket: Socket, name: string, signal: AbortSignal, options: ConnectionOptions): Promise<Socket> {
  const secured = connectTls({
    ...options,
    socket,
    servername: isIP(name) ? undefined : name,
    checkServerIdentity: (_, certificate) => checkServerIdentity(name, certificate),
  }).on("error", () => {});
  await once(secured, "secureConnect", { signal });
  return secured;
}

async function throughProxy(tcp: Socket, proxy: URL, server: URL, signal: AbortSignal): Promise<Socket> {
  const { tunnel } = await import("./tunnel.ts");
  const isSecure = proxy.protocol === "https:";
  const socket = isSecure ? await secure(tcp, addressOf(proxy).host, signal, { rejectUnauthorized: true }) : tcp;
  return tunnel(socket, proxy, server);
}
