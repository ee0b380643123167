export { Command } from "./command.ts";
export { Directory } from "./directory.ts";
export { File } from "./file.ts";
export { Service } from "./service.ts";
export { Symlink } from "./symlink.ts";
