import type { EC2Client, EC2ClientConfig } from "@aws-sdk/client-ec2";
import type { Setup } from "@taskwright/core";

export interface Account {
  /** The default is `AWS_REGION`, and then the profile's. */
  readonly region?: string;
  /** A profile of the shared AWS config, in place of the environment's credentials. */
  readonly profile?: string;
  /** EC2's URL, in place of the region's own. */
  readonly endpoint?: string;
}

export type Sdk = typeof import("./sdk.ts");

export interface Connection {
  readonly sdk: Sdk;
  /** It retries by itself, so that one throttled page does not lose a whole listing. */
  readonly reader: EC2Client;
  /** It never retries, since the first try may have worked. */
  readonly writer: EC2Client;
}

export async function connect(account: Account, setup: Setup): Promise<Connection> {
  const sdk = await import("./sdk.ts");
  const config = clientConfig(account, setup);
  const timeouts = {
    connectionTimeout: 10_000,
    requestTimeout: 60_000,
    socketTimeout: 60_000,
    throwOnRequestTimeout: true,
  };
  const reader = new sdk.EC2Client({ ...config, maxAttempts: 5, requestHandler: timeouts });
  const { credentials, requestHandler } = reader.config;
  return { sdk, reader, writer: new sdk.EC2Client({ ...config, maxAttempts: 1, credentials, requestHandler }) };
}

export function regionOf({ region }: Account, env: Setup["env"]): string | undefined {
  return region ?? (env.AWS_REGION || env.AWS_DEFAULT_REGION || undefined);
}

/** The SDK reads only `process.env`, so it is told what the run's own environment says. */
function clientConfig(account: Account, { env, conceal }: Setup): EC2ClientConfig {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  const sessionToken = env.AWS_SESSION_TOKEN || undefined;
  const profile = account.profile ?? env.AWS_PROFILE;
  const ignoresUrls = env.AWS_IGNORE_CONFIGURED_ENDPOINT_URLS === "true";
  const settings = {
    region: regionOf(account, env),
    profile,
    endpoint: account.endpoint ?? (!ignoresUrls && (env.AWS_ENDPOINT_URL_EC2 || env.AWS_ENDPOINT_URL)),
    credentials: !profile && accessKeyId && secretAccessKey && { accessKeyId, secretAccessKey, sessionToken },
    configFilepath: env.AWS_CONFIG_FILE,
    filepath: env.AWS_SHARED_CREDENTIALS_FILE,
  };
  conceal(sessionToken);
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value));
}
