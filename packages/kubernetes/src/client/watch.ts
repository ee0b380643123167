import type { KubernetesObject } from "../object.ts";
import { type Api, backOff } from "./api.ts";
import { ApiError, isTransient, type Status } from "./errors.ts";
import { acceptMetadata, list, type SelectOptions, withType } from "./list.ts";
import { badReply, parseObject } from "./replies.ts";
import { collectionPath, type Resource } from "./resource.ts";
import { sleep } from "./signals.ts";

export interface WatchOptions extends SelectOptions {
  /** Report what happens after this version. Default: first list what exists, as `ADDED` events. */
  readonly resourceVersion?: string;
}

export interface WatchEvent {
  readonly type: "ADDED" | "MODIFIED" | "DELETED";
  readonly object: KubernetesObject;
}

type WireEvent = WatchEvent | { type: "BOOKMARK"; object: KubernetesObject } | { type: "ERROR"; object: Status };

/** The server ends each request after this long, which lets us tell a quiet watch from a dead one. */
const REQUEST_SECONDS = 60;
const MAX_BREAKS_IN_A_ROW = 8;

export async function* watch(api: Api, resource: Resource, options: WatchOptions): AsyncGenerator<WatchEvent, void> {
  const { labelSelector, fieldSelector } = options;
  const path = collectionPath(resource, options.namespace);
  const accept = options.metadataOnly ? acceptMetadata("PartialObjectMetadata") : undefined;
  let { resourceVersion } = options;
  if (!resourceVersion) {
    // The server's own opening events come in no order, so a watch that broke among them could not resume.
    const existing = await list(api, resource, options);
    for (const object of existing.items) yield { type: "ADDED", object };
    resourceVersion = existing.resourceVersion;
  }

  const fixed = { watch: true, allowWatchBookmarks: true, timeoutSeconds: REQUEST_SECONDS };
  for (let breaks = 0; ; breaks++) {
    const query = { ...fixed, labelSelector, fieldSelector, resourceVersion };
    const body = await api.stream({ path, query, accept, quietMs: REQUEST_SECONDS * 1000 }, options);
    const openedAt = Date.now();
    let failure: unknown;
    try {
      for await (const line of lines(body)) {
        const event = parseObject(line) as WireEvent | undefined;
        if (!event?.object) throw badReply(api.server, "something other than a watch event");
        if (event.type === "ERROR") throw new ApiError(event.object);
        breaks = 0;
        resourceVersion = event.object.metadata.resourceVersion;
        if (event.type !== "BOOKMARK") yield { type: event.type, object: withType(resource, event.object) };
      }
    } catch (error) {
      if (!isTransient(error)) throw error;
      failure = error;
    }
    // A load balancer may cut every idle stream; one that lasted was working.
    if (Date.now() - openedAt > 5000) breaks = 0;
    if (breaks >= MAX_BREAKS_IN_A_ROW) throw failure ?? badReply(api.server, "a watch that ends at once", true);
    await sleep(backOff(breaks), api.signalFor(options));
  }
}

/** Whole lines only: what follows the last newline was cut short, and comes again when the watch resumes. */
async function* lines(body: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let partial = "";
  for await (const chunk of body) {
    const parts = decoder.decode(chunk, { stream: true }).split("\n");
    parts[0] = partial + parts[0];
    partial = parts.pop() ?? "";
    yield* parts.filter(Boolean);
  }
}
