import { AccessDenied, TryAgainLater } from "@taskwright/core";

/** The services of the `dns` context. */
export interface Dns {
  readonly zone: Zone;
}

export interface RecordData {
  readonly address: string;
  readonly ttl: number;
}

export interface DnsRecord extends RecordData {
  readonly id: string;
  readonly name: string;
  readonly fqdn: string;
  /** Who created it. Only records with our mark are ever deleted. */
  readonly owner?: string;
}

/** DNS ignores case, so `WWW` and `www` are one task. */
export function hostName(name: string): string {
  if (!/^[\w-]+(\.[\w-]+)*$/.test(name)) throw new Error(`"${name}" is not a host name such as "www"`);
  return name.toLowerCase();
}

/** A client for one zone at the provider. */
export class Zone {
  readonly name: string;
  readonly #records: URL;
  readonly #owner: string;

  constructor(api: string, name: string, owner: string) {
    this.name = name;
    this.#records = new URL(`/zones/${name}/records`, api);
    this.#owner = owner;
  }

  async find(name: string): Promise<DnsRecord | undefined> {
    const [record] = await this.#call<DnsRecord[]>("GET", `?${new URLSearchParams({ name })}`);
    return record;
  }

  listOurs(): Promise<DnsRecord[]> {
    return this.#call("GET", `?${new URLSearchParams({ owner: this.#owner })}`);
  }

  create(name: string, data: RecordData): Promise<DnsRecord> {
    return this.#call("POST", "", { ...data, name, owner: this.#owner });
  }

  update(id: string, data: RecordData): Promise<DnsRecord> {
    return this.#call("PATCH", `/${id}`, data);
  }

  delete(id: string): Promise<DnsRecord> {
    return this.#call("DELETE", `/${id}`);
  }

  async #call<Reply>(method: string, rest: string, body?: object): Promise<Reply> {
    const response = await fetch(this.#records + rest, { method, body: JSON.stringify(body) }).catch((cause) => {
      throw new Error(`cannot reach the DNS provider at ${this.#records.origin}`, { cause });
    });
    if (response.ok) return (await response.json()) as Reply;
    const message = `the DNS provider answered ${method} with ${response.status} ${response.statusText}`;
    if (response.status === 403) throw new AccessDenied(message);
    throw response.status === 429 ? new TryAgainLater(message) : new Error(message);
  }
}
