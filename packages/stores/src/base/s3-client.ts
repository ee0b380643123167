import type { S3, S3ServiceException } from "@aws-sdk/client-s3";
import { AccessDenied, type Setup, TryAgainLater } from "@taskwright/core";

const DENIALS = ["AccessDenied", "AllAccessDisabled", "KMS.AccessDeniedException"];
const PASSING = ["ConditionalRequestConflict", "OperationAborted", "RequestTimeout", "TimeoutError", "AbortError"];
const DROPPED = ["ECONNRESET", "EPIPE", "ETIMEDOUT", "EAI_AGAIN"];

/** Loads the SDK. What the run's environment does not say is left to the SDK's own chain. */
export async function connect(env: Setup["env"], region: string | undefined): Promise<S3> {
  const { S3 } = await import("@aws-sdk/client-s3");
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey, AWS_PROFILE: profile } = env;
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL;
  return new S3({
    region: region || env.AWS_REGION || env.AWS_DEFAULT_REGION || "us-east-1",
    followRegionRedirects: true,
    ...(endpoint && { endpoint, forcePathStyle: true }),
    // As in the SDK's chain, a profile wins over keys.
    ...(profile
      ? { profile }
      : accessKeyId &&
        secretAccessKey && {
          credentials: { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN || undefined },
        }),
  });
}

/** Tells the engine whether a failure is a denial, may pass, or is final. */
export function classify(cause: unknown): Error {
  const { name, message, code = "", $metadata } = cause as Partial<S3ServiceException> & NodeJS.ErrnoException;
  const status = $metadata?.httpStatusCode ?? 0;
  const text = name === "Error" ? message || code : `${name}: ${message}`;
  if (DENIALS.includes(name)) return new AccessDenied(text, { cause });
  const mayPass =
    status === 429 || (status >= 500 && status !== 501) || PASSING.includes(name) || DROPPED.includes(code);
  return new (mayPass ? TryAgainLater : Error)(text, { cause });
}
