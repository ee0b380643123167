import type { S3, S3ServiceException } from "@aws-sdk/client-s3";
import { AccessDenied, type Setup, TryAgainLater } from "@taskwright/core";

const DENIALS = ["AccessDenied", "AllAccessDisabled", "KMS.AccessDeniedException"];
const PASSING = ["ConditionalRequestConflict", "OperationAborted", "RequestTimeout", "TimeoutError", "AbortError"];
const DROPPED = ["ECONNRESET", "EPIPE", "ETIMEDOUT", "EAI_AGAIN"];

/** How to reach a bucket. */
export interface Account {
  /** The region to try first. */
  readonly region?: string | undefined;
  /** A profile of the shared AWS config, in place of the environment's credentials. */
  readonly profile?: string | undefined;
  readonly env?: Setup["env"];
}

/** Loads the SDK. What the run's environment does not say is left to the SDK's own chain. */
export async function connect({ env = process.env, region, profile = env.AWS_PROFILE }: Account): Promise<S3> {
  const { S3 } = await import("@aws-sdk/client-s3");
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  const sessionToken = env.AWS_SESSION_TOKEN || undefined;
  const endpoint =
    env.AWS_IGNORE_CONFIGURED_ENDPOINT_URLS !== "true" && (env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL);
  const settings = {
    region: region || env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1",
    followRegionRedirects: true,
    endpoint,
    forcePathStyle: Boolean(endpoint),
    profile,
    credentials: !profile && accessKeyId && secretAccessKey && { accessKeyId, secretAccessKey, sessionToken },
    configFilepath: env.AWS_CONFIG_FILE,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE,
  };
  return new S3(Object.fromEntries(Object.entries(settings).filter(([, value]) => value)));
}

/** Tells the engine whether a failure is a denial, may pass, or is final. */
export function classify(cause: unknown): Error {
  const { name, message, code = "", $metadata } = cause as Partial<S3ServiceException> & NodeJS.ErrnoException;
  const status = $metadata?.httpStatusCode ?? 0;
  const text = name === "Error" ? message || code : `${name}: ${message}`;
  // S3's reply can repeat the session token, and the SDK copies its fields onto the error.
  const options = status ? {} : { cause };
  if (DENIALS.includes(name)) return new AccessDenied(text, options);
  const mayPass =
    status === 429 || (status >= 500 && status !== 501) || PASSING.includes(name) || DROPPED.includes(code);
  return new (mayPass ? TryAgainLater : Error)(text, options);
}
