/** A config base, for those who only read it. A name is a path with slashes, such as `nodes/web.json`. */
export interface ReadonlyConfigBase {
  /** An absolute directory or `s3://bucket/prefix`. Without one, every method fails. */
  readonly location: string | undefined;
  /** Gives `undefined` only when the file is certainly missing. */
  read(name: string): Promise<Buffer | undefined>;
  /** The sorted names of all files, or of those at any depth under a directory. */
  list(directory?: string): Promise<string[]>;
}

/** The files that a config keeps, in a local directory or on S3. A reader never sees half of one. */
export interface ConfigBase extends ReadonlyConfigBase {
  write(name: string, contents: string | Uint8Array): Promise<void>;
  /** Writes the file unless it exists, and says whether it did. Of several processes that race, one wins. */
  create(name: string, contents: string | Uint8Array): Promise<boolean>;
  /** Removing a missing file is not an error. */
  remove(name: string): Promise<void>;
}

/** Where the files really are. It is given only checked names, and a directory is empty or ends in a slash. */
export interface Backend {
  readonly location: string;
  read(name: string): Promise<Buffer | undefined>;
  list(directory: string): Promise<string[]>;
  write(name: string, contents: Buffer): Promise<void>;
  create(name: string, contents: Buffer): Promise<boolean>;
  remove(name: string): Promise<void>;
  close?(): void;
}
