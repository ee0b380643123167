import { scratchDirectory } from "@taskwright/testing";
import { onTestFinished } from "vitest";

export async function scratch() {
  const directory = await scratchDirectory();
  onTestFinished(directory.remove);
  return directory.path;
}
