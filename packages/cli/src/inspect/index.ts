export { printGraph } from "./graph.ts";
export { printList } from "./list.ts";
export { printOutputs } from "./outputs.ts";
