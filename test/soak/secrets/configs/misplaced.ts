import * as aws from "@taskwright/aws";
import { defineConfig } from "@taskwright/core";
import * as host from "@taskwright/host";
import * as stores from "@taskwright/stores";
import { lines } from "./values.ts";

/** For each field of each type that a package exports, a task with a secret there. Few fields can take it. */
const everyField = (exported) =>
  Object.values(exported).flatMap((Type) =>
    Object.keys(Type.definition?.spec ?? {}).map((field, index) => {
      const name = [`a${index}`, `/a/${Type.type}${index}`, `a.b${index}`].find((each) => accepts(Type, each));
      return Type(name, { [field]: lines(`${Type.type}${field}`) });
    }),
  );

function accepts(Type, name) {
  try {
    return Type(name);
  } catch {
    return false;
  }
}

export default defineConfig({
  name: "misplaced",
  contexts: [
    aws.cloudup({ region: "us-east-1", configBase: "./state" }, [...everyField(aws), ...everyField(stores)]),
    host.nodeup({ root: "./node" }, everyField(host)),
  ],
});
