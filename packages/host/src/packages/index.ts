export { Package } from "./package.ts";
