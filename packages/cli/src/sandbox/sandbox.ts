import { scratchDirectory } from "@taskwright/testing";
import { printNote } from "../output/diagnostics.ts";
import { stderr } from "../output/stream.ts";
import { type Ending, endAs, runAttached } from "./child.ts";
import { sandboxEnvironment } from "./environment.ts";
import { absentAws, absentKubernetes, type Running, startAws, startKubernetes } from "./services.ts";
import { bareShell } from "./shell.ts";

/** Until the command starts, a signal simply ends this process, and the servers and files go with it. */
export async function sandbox(command: readonly string[], only?: "kubernetes" | "aws"): Promise<void> {
  const scratch = await scratchDirectory();
  const onProgress = (message: string): void => stderr.print([stderr.style.dim(message)]);
  const starting = [
    only === "aws" ? absentKubernetes(scratch) : startKubernetes(scratch, onProgress),
    only === "kubernetes" ? absentAws() : startAws(onProgress),
  ];
  const services: Running[] = await Promise.all(starting);

  let ending: Ending;
  try {
    stderr.print(services.map(({ summary }) => summary));
    printNote("Host tasks are not sandboxed: they change this machine, unless their context has a root.");
    if (command.length === 0) stderr.print(["This shell has not read your start-up files. Leave it with exit."]);
    const env = sandboxEnvironment(process.env, services, scratch.path);
    ending = await (command.length > 0 ? runAttached(command, env) : runAttached(...bareShell(env)));
  } finally {
    await Promise.all(services.map((service) => service.stop()));
    await scratch.remove();
  }
  await endAs(ending);
}
