export { Directory } from "./directory.ts";
export { File } from "./file.ts";
