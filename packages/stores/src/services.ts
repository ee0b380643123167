import type { Setup } from "@taskwright/core";
import type { ConfigBase, ReadonlyConfigBase } from "./base/config-base.ts";
import { openConfigBase } from "./base/open.ts";
import type { Account } from "./base/s3-client.ts";
import { type Keystore, openKeystore, openReadonlyKeystore, type ReadonlyKeystore } from "./pki/keystore.ts";
import { openSecretStore, type SecretStore } from "./secret-store.ts";

export interface StoreOptions extends Omit<Account, "env"> {
  /** A directory, relative to the config, or `s3://bucket/prefix`. */
  readonly configBase?: string | undefined;
}

export interface StoreServices {
  readonly configBase: ConfigBase;
  readonly keystore: Keystore;
  readonly secretStore: SecretStore;
}

export interface ReadonlyStoreServices {
  readonly configBase: ReadonlyConfigBase;
  readonly keystore: ReadonlyKeystore;
}

type Factories<T> = { readonly [Name in keyof T]: (services: T) => T[Name] };

/**
 * Gives a context the stores. They are read-only in a dry run, and on a target that is not live.
 * @example services: (options, setup) => ({ ...storeServices(options, setup), cloud: () => connect(options) })
 */
export function storeServices(options: StoreOptions, setup: Setup): Factories<StoreServices> {
  const base = baseFor(options, setup, setup.dryRun || !setup.target.live);
  return {
    configBase: () => base,
    keystore: ({ configBase }) => openKeystore(configBase, setup.conceal),
    secretStore: ({ configBase }) => openSecretStore(configBase, setup.conceal),
  };
}

/** Gives a context a config base and a keystore that it can only read. */
export function readonlyStoreServices(options: StoreOptions, setup: Setup): Factories<ReadonlyStoreServices> {
  const base = baseFor(options, setup, true);
  return {
    configBase: () => base,
    keystore: ({ configBase }) => openReadonlyKeystore(configBase, setup.conceal),
  };
}

function baseFor(
  { configBase, region, profile }: StoreOptions,
  { dir, env, contextName }: Setup,
  readOnly: boolean,
): ConfigBase {
  if (configBase !== undefined) return openConfigBase(configBase, { dir, env, region, profile, readOnly });
  const refuse = async (): Promise<never> => {
    throw new Error(
      `this needs a config base. Give ${contextName} a configBase option: a directory or s3://bucket/prefix`,
    );
  };
  return { location: undefined, read: refuse, list: refuse, write: refuse, create: refuse, remove: refuse };
}
