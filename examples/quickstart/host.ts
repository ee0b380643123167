import { secret, text } from "@taskwright/core";
import { Directory, File } from "@taskwright/host";

const token = secret(process.env.SHOP_TOKEN ?? "not-a-real-token");

/** The files of the proxy in front of the shop that need no cluster. */
export const proxyFiles = [
  File("/etc/nginx/conf.d/shop.conf", { source: "./files/shop.conf", mode: 0o644 }),
  Directory("/etc/shop", { mode: 0o750 }),
  // Secret contents make a new file private, and stay out of the plan.
  File("/etc/shop/shop.env", { contents: text`SHOP_TOKEN=${token}\n` }),
];
