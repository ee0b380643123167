import { devNull } from "node:os";
import { freePort, retryOnTakenPort } from "./ports.ts";
import { type RunningProcess, startProcess } from "./process.ts";
import { type FindOptions, findPrograms } from "./programs.ts";

export interface AwsEmulator extends AsyncDisposable {
  /** The URL of EC2 and S3. */
  readonly endpoint: string;
  /** Add these to a program's environment to point it at this emulator, and away from the user's own account. */
  readonly env: Readonly<Record<string, string>>;
  /** Empties the account, but for what a new one has, such as the default VPC. */
  reset(): Promise<void>;
  stop(): Promise<void>;
}

const MOTO = { programs: ["moto_server"], packages: ["moto=5.1", "flask", "flask-cors"] } as const;

/** Starts moto, which emulates EC2 and S3, on loopback. It goes with `stop()`, or else with this process. */
export async function startAwsEmulator(options: FindOptions = {}): Promise<AwsEmulator> {
  const { moto_server } = await findPrograms(MOTO, options);
  options.onProgress?.("Starting moto on 127.0.0.1");
  const { endpoint, server } = await retryOnTakenPort(() => startMoto(moto_server));
  return {
    endpoint,
    env: awsEnvironment(endpoint),
    async reset() {
      const reply = await fetch(`${endpoint}/moto-api/reset`, { method: "POST" });
      const text = await reply.text();
      if (!reply.ok) throw new Error(`moto could not be reset: ${reply.status} ${text}`);
    },
    stop: server.stop,
    [Symbol.asyncDispose]: server.stop,
  };
}

/** The variables that point an AWS SDK at `endpoint` with dummy keys. An empty one cancels the user's own setting. */
export function awsEnvironment(endpoint: string): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: endpoint,
    AWS_ENDPOINT_URL_EC2: "",
    AWS_ENDPOINT_URL_S3: "",
    AWS_ENDPOINT_URL_STS: "",
    AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: "false",
    AWS_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: "testing",
    AWS_SECRET_ACCESS_KEY: "testing",
    AWS_SESSION_TOKEN: "",
    AWS_PROFILE: "",
    AWS_DEFAULT_PROFILE: "",
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: "true",
  };
}

async function startMoto(program: string): Promise<{ endpoint: string; server: RunningProcess }> {
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  // Little is inherited, so the user's proxies, profile and MOTO_* settings cannot reach it.
  const env = {
    PATH: process.env.PATH,
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: "true",
    // Its catalogue of images would be built again after every reset.
    MOTO_EC2_LOAD_DEFAULT_AMIS: "false",
  };
  const server = startProcess(program, ["--host", "127.0.0.1", "--port", String(port)], { env });
  try {
    await server.waitUntil(async () => (await fetch(`${endpoint}/moto-api/`, { method: "HEAD" })).ok);
    return { endpoint, server };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
