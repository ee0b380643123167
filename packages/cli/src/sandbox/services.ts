import { once } from "node:events";
import { mkdir, symlink } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { awsEnvironment, type ScratchDirectory, startAwsEmulator, startControlPlane } from "@taskwright/testing";

/** A service of the sandbox, or what stands in for one that was not asked for. */
export interface Running {
  readonly summary: string;
  readonly env: Readonly<Record<string, string>>;
  /** A directory of programs to put first on `PATH`. */
  readonly bin?: string;
  stop(): unknown;
}

type Progress = (message: string) => void;

export async function startKubernetes(scratch: ScratchDirectory, onProgress: Progress): Promise<Running> {
  const { server, env, kubeconfig, kubectlPath, stop } = await startControlPlane({ onProgress });
  // The directory that kubectl comes from has other programs, which must not hide the user's.
  const bin = join(scratch.path, "bin");
  await mkdir(bin);
  await symlink(kubectlPath, join(bin, "kubectl"));
  return { summary: `Kubernetes: ${server}, with KUBECONFIG=${kubeconfig}`, env, bin, stop };
}

export async function startAws(onProgress: Progress): Promise<Running> {
  const { endpoint, env, stop } = await startAwsEmulator({ onProgress });
  return { summary: `EC2 and S3: ${endpoint}`, env, stop };
}

export async function absentKubernetes(scratch: ScratchDirectory): Promise<Running> {
  const message = "this sandbox has no cluster, since it was started with --only aws";
  const status = { kind: "Status", apiVersion: "v1", status: "Failure", reason: "BadRequest", code: 400, message };
  const { url, stop } = await refuseWith("application/json", () => JSON.stringify(status));
  const name = "none";
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": name,
    contexts: [{ name, context: { cluster: name } }],
    clusters: [{ name, cluster: { server: url } }],
  };
  const KUBECONFIG = await scratch.write("kubeconfig", JSON.stringify(config), { mode: 0o600 });
  return { summary: "Kubernetes: none", env: { KUBECONFIG, KUBECACHEDIR: join(scratch.path, "cache") }, stop };
}

export async function absentAws(): Promise<Running> {
  const message = "this sandbox has no AWS emulator, since it was started with --only kubernetes";
  const error = `<Error><Code>NotInSandbox</Code><Message>${message}</Message></Error>`;
  // EC2 is asked at the root, and wraps its errors. S3 is asked at a bucket's path.
  const { url, stop } = await refuseWith("text/xml", (path) =>
    path === "/" ? `<Response><Errors>${error}</Errors></Response>` : error,
  );
  return { summary: "EC2 and S3: none", env: awsEnvironment(url), stop };
}

/** With no address at all, clients would fall back to a default one. So they get one that tells them why they fail. */
async function refuseWith(type: string, body: (path?: string) => string): Promise<{ url: string; stop(): void }> {
  const server = createServer(({ url }, response) => response.writeHead(400, { "content-type": type }).end(body(url)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, stop: () => server.close().closeAllConnections() };
}
