export { Directory } from "./directory.ts";
export { File } from "./file.ts";
export { local, nodeup } from "./nodeup.ts";
