import { resolve } from "node:path";
import type { ClientOptions, KubernetesClient } from "./client/index.ts";

export interface ConnectOptions extends Omit<ClientOptions, "env"> {
  /** The default is `process.env`. */
  readonly env?: ClientOptions["env"];
}

/** Makes a client as kubectl would. Close it when you are done. */
export async function connect(options: ConnectOptions = {}): Promise<KubernetesClient> {
  const { createClient } = await import("./client/index.ts");
  return createClient({ ...options, env: options.env ?? process.env });
}

/** A context's connection, which is made on first use and closed with the run. */
export class Cluster implements AsyncDisposable {
  readonly #options: ConnectOptions;
  #client: Promise<KubernetesClient> | undefined;

  constructor(options: ConnectOptions, dir: string) {
    this.#options = { ...options, kubeconfig: options.kubeconfig && resolve(dir, options.kubeconfig) };
  }

  client(): Promise<KubernetesClient> {
    this.#client ??= connect(this.#options);
    return this.#client;
  }

  /** Starts to connect and discover. Whoever needs the result meets the error, if there is one. */
  warmUp(): void {
    this.client()
      .then(({ discovery }) => discovery.catalog())
      .catch(() => {});
  }

  async [Symbol.asyncDispose](): Promise<void> {
    (await this.#client?.catch(() => undefined))?.close();
  }
}
