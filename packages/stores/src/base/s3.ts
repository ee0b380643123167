import type { S3, S3ServiceException } from "@aws-sdk/client-s3";
import type { Backend } from "./config-base.ts";
import { checkSize } from "./limits.ts";
import { type Account, classify, connect } from "./s3-client.ts";

const REQUEST_TIMEOUT = 60_000;
const TRIES = 4;

type Request<Result> = (s3: S3, options: { abortSignal: AbortSignal }) => Promise<Result>;

/** A config base under a prefix of an S3 bucket. */
export class S3Backend implements Backend {
  readonly location: string;
  readonly #bucket: string;
  readonly #prefix: string;
  readonly #connect: () => Promise<S3>;
  readonly #pending = new Set<AbortController>();
  #client: Promise<S3> | undefined;

  constructor(bucket: string, prefix: string, account: Account) {
    this.location = `s3://${bucket}${prefix && `/${prefix}`}`;
    this.#bucket = bucket;
    this.#prefix = prefix && `${prefix}/`;
    this.#connect = () => connect(account);
  }

  read(name: string): Promise<Buffer | undefined> {
    return this.#send(async (s3, options) => {
      const object = await s3.getObject(this.#at(name), options).catch((error: Error) => {
        // Any other 404, such as a missing bucket or a proxy's page, says nothing about the file.
        if (error.name !== "NoSuchKey") throw error;
      });
      if (!object) return undefined;
      checkSize(object.ContentLength ?? 0);
      return Buffer.from((await object.Body?.transformToByteArray()) ?? []);
    });
  }

  async list(directory: string): Promise<string[]> {
    const names: string[] = [];
    let token: string | undefined;
    do {
      const query = { Bucket: this.#bucket, Prefix: this.#prefix + directory, ContinuationToken: token };
      const page = await this.#send((s3, options) => s3.listObjectsV2(query, options));
      for (const { Key = "" } of page.Contents ?? []) names.push(Key.slice(this.#prefix.length));
      token = page.NextContinuationToken;
    } while (token);
    return names;
  }

  async write(name: string, contents: Buffer): Promise<void> {
    await this.#send((s3, options) => s3.putObject({ ...this.#at(name), Body: contents }, options));
  }

  async create(name: string, contents: Buffer): Promise<boolean> {
    const refusal = await this.#send((s3, options) =>
      s3.putObject({ ...this.#at(name), Body: contents, IfNoneMatch: "*" }, options).then(
        () => undefined,
        (error: S3ServiceException) => (error.name === "PreconditionFailed" ? error : Promise.reject(error)),
      ),
    );
    if (!refusal) return true;
    // After a lost reply, the SDK's second attempt is refused because of its first.
    return (refusal.$metadata.attempts ?? 1) > 1 && (await this.read(name))?.equals(contents) === true;
  }

  async remove(name: string): Promise<void> {
    await this.#send((s3, options) => s3.deleteObject(this.#at(name), options));
  }

  close(): void {
    for (const request of this.#pending) request.abort();
    this.#client?.then(
      (s3) => s3.destroy(),
      () => {},
    );
  }

  #at(name: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: this.#prefix + name };
  }

  async #send<Result>(request: Request<Result>, tries = 1): Promise<Result> {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), REQUEST_TIMEOUT);
    this.#pending.add(controller);
    try {
      this.#client ??= this.#connect();
      const s3 = await this.#client;
      if (tries > 1) await s3.config.credentials({ forceRefresh: true });
      return await request(s3, { abortSignal: controller.signal });
    } catch (error) {
      // Drops a body that was not read.
      controller.abort();
      if (tries === TRIES || (error as Error).name !== "ExpiredToken") throw classify(error);
      // The credentials ran out before their stated end, as after a suspend.
      return await this.#send(request, tries + 1);
    } finally {
      clearTimeout(timer);
      this.#pending.delete(controller);
    }
  }
}
