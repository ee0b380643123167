import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import { type Context, TryAgainLater, z } from "@taskwright/core";

const ATTEMPTS = 6;

export interface Download {
  readonly url: string;
  readonly sha256: string;
}

export const downloadFields = {
  /** Where to download it from. It needs `sha256`. */
  url: z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).optional(),
  /** The hash of what `url` serves. */
  sha256: z
    .string()
    .regex(/^[0-9a-f]{64}$/i, "must be 64 hexadecimal digits")
    .toLowerCase()
    .optional(),
};

/** Refuses a spec with more than one of these origins, or with half of a download. */
export function checkOrigin(planned: Readonly<Record<string, unknown>>, origins: readonly string[]): void {
  const [first, second] = origins.filter((name) => planned[name] !== undefined);
  if (second) throw new Error(`give ${first} or ${second}, not both`);
  if (first === "url" && planned.sha256 === undefined) throw new Error("a url needs a sha256");
  if (first !== "url" && planned.sha256 !== undefined) throw new Error("sha256 goes only with a url");
}

/** Streams it into a file that nothing uses yet, and throws unless the hash is right. */
export async function download(ctx: Context<unknown>, wanted: Download, handle: FileHandle): Promise<void> {
  const hash = createHash("sha256");
  for await (const chunk of fetchChunks(ctx, new URL(wanted.url))) {
    hash.update(chunk);
    await handle.appendFile(chunk);
  }
  const found = hash.digest("hex");
  if (found !== wanted.sha256)
    throw new Error(`${show(new URL(wanted.url))} has sha256 ${found}, not ${wanted.sha256}`);
}

async function* fetchChunks({ signal, attempt }: Context<unknown>, url: URL): AsyncGenerator<Uint8Array> {
  const failure = (why: string, mayPass: boolean): Error =>
    new (mayPass && attempt < ATTEMPTS ? TryAgainLater : Error)(`cannot download ${show(url)}: ${why}`);
  const headers = new Headers({ "accept-encoding": "identity" });
  if (url.username || url.password) {
    const credentials = decodeURIComponent(`${url.username}:${url.password}`);
    headers.set("authorization", `Basic ${Buffer.from(credentials).toString("base64")}`);
  }

  let response: Response;
  try {
    response = await fetch(show(url) + url.search, { signal, headers });
    if (response.ok) return yield* response.body ?? [];
    await response.body?.cancel();
  } catch (error) {
    signal.throwIfAborted();
    const { message, cause } = error as Error & { cause?: Error };
    throw failure(cause?.message || message, true);
  }
  const { status } = response;
  throw failure(`HTTP status ${status}`, status >= 500 || status === 408 || status === 429);
}

/** Without the password and the query, which may be a signature. */
function show({ origin, pathname }: URL): string {
  return origin + pathname;
}
