export { type AcmeOptions, acme } from "./context.ts";
export { AcmeItem } from "./item.ts";
