import { promisify } from "node:util";
import { parseJson } from "../json.ts";
import { isJsonObject, type JsonObject } from "../object.ts";
import { ApiError, type Status, TransportError } from "./errors.ts";
import type { Reply } from "./transport.ts";

const WARNING = /299 \S+ "((?:[^"\\]|\\.)*)"/g;

/** The texts of a reply's Warning headers. */
export function warningsOf({ headers }: Reply): string[] {
  return [...(headers.warning ?? "").matchAll(WARNING)].map(([, text = ""]) =>
    // Node reads header bytes as Latin-1, and the server writes UTF-8.
    Buffer.from(text.replace(/\\(.)/g, "$1"), "latin1").toString(),
  );
}

export async function readObject(reply: Reply, server: string): Promise<JsonObject> {
  const object = parseObject(await readText(reply));
  if (object) return object;
  const type = reply.headers["content-type"] ?? "nothing";
  // Broken JSON was cut short on the way. Anything else is some other server, such as a sign-in page.
  const wasCut = type.includes("json");
  throw badReply(server, wasCut ? "incomplete JSON" : `${type} where JSON was expected`, wasCut);
}

export function badReply(server: string, what: string, transient = false): TransportError {
  return new TransportError("reply", `The cluster at ${server} sent ${what}`, { transient, mayHaveArrived: true });
}

export async function readError(reply: Reply, server: string): Promise<ApiError> {
  const code = reply.status;
  const text = (await readText(reply)).trim();
  const body = parseObject(text);
  const status = body?.kind === "Status" ? (body as Partial<Status>) : {};
  // Only a whole text is quoted: a secret that is cut in two could no longer be masked.
  const quote = /^[^<{\n][^\n]{0,200}$/.test(text) ? `: ${text}` : "";
  const message =
    code === 401
      ? `The cluster at ${server} refused the credentials (401 Unauthorized). Sign in again, or check the kubeconfig`
      : status.message || `The cluster at ${server} answered ${code}${quote}`;
  return new ApiError({ ...status, code, message }, retryAfterSeconds(reply.headers["retry-after"]));
}

/** Undefined for anything but a JSON object. The parser's error is dropped, since it quotes the text. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value = parseJson(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

async function readText({ headers, body }: Reply): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of body) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  if (headers["content-encoding"] !== "gzip") return bytes.toString();
  const { gunzip } = await import("node:zlib");
  // A body that does not unzip reads as empty, which no caller accepts.
  return promisify(gunzip)(bytes).then(String, () => "");
}

function retryAfterSeconds(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}
