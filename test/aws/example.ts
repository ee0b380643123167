import { publicKey } from "./keys.ts";

export const exampleEnv = { SSH_PUBLIC_KEY: publicKey("ed25519"), ADMIN_CIDR: "203.0.113.7/32" };
Object.assign(process.env, exampleEnv);

export const example = (await import("../../examples/network/tasks.config.ts")).default;
