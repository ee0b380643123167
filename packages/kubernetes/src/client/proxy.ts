import { BlockList, isIP } from "node:net";
import { KubeconfigError } from "./errors.ts";
import type { Environment } from "./kubeconfig.ts";

const DEFAULT_PORTS: Readonly<Record<string, number>> = {
  "http:": 80,
  "https:": 443,
  "socks5:": 1080,
  "socks5h:": 1080,
};

/** A URL's host, with no brackets round an IPv6 address, and its port. */
export function addressOf(url: URL): { host: string; port: number } {
  return { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port || DEFAULT_PORTS[url.protocol]) };
}

export function isLoopback(url: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
}

/** `source` names the setting in an error. The value is never quoted, as it may hold a password. */
export function parseProxy(value: string, source: string): URL {
  const url = URL.parse(value.includes("://") ? value : `http://${value}`);
  if (!url || !DEFAULT_PORTS[url.protocol]) throw new KubeconfigError(`${source} is not an http, https or socks5 URL`);
  return url;
}

/** The proxy for a server by Go's rules, and so kubectl's: loopback and whatever `NO_PROXY` matches go direct. */
export function proxyFromEnvironment(server: URL, env: Environment): URL | undefined {
  const read = (name: string) => env[name] || env[name.toLowerCase()] || "";
  const variable = server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  if (!read(variable) || isLoopback(server)) return undefined;
  const exceptions = read("NO_PROXY").toLowerCase().split(",");
  return exceptions.some((entry) => matches(entry.trim(), server)) ? undefined : parseProxy(read(variable), variable);
}

function matches(entry: string, server: URL): boolean {
  if (entry === "*") return true;
  const { host, port } = addressOf(server);
  const [network = "", bits] = entry.split("/");
  if (isIP(network)) return inNetwork(host, network, bits);

  const [, name = "", onlyPort] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (!name || (onlyPort && Number(onlyPort) !== port)) return false;
  if (isIP(name)) return inNetwork(host, name);
  if (isIP(host)) return false;
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function inNetwork(host: string, network: string, bits?: string): boolean {
  const [family, width] = isIP(network) === 6 ? (["ipv6", 128] as const) : (["ipv4", 32] as const);
  const prefix = bits ?? String(width);
  if (isIP(host) !== isIP(network) || !/^\d+$/.test(prefix) || Number(prefix) > width) return false;
  const list = new BlockList();
  list.addSubnet(network, Number(prefix), family);
  return list.check(host, family);
}
