import { Command, InvalidArgumentError, Option, type ParseOptionsResult } from "commander";

/** A flag that stands alone or takes `=true` or `=false`, and never takes the next word. */
export class Switch extends Option {
  constructor(flags: string, description: string) {
    super(`${flags} [boolean]`, description);
    this.flags = flags;
    // `--no-prune` is a flag of its own.
    this.negate = false;
    this.argParser(parseBoolean);
  }
}

/** A command that reads flags as kapply and kubectl do: `--server-side=false`, `-n=shop`. */
export class GoCommand extends Command {
  override createCommand(name?: string): Command {
    return new GoCommand(name);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    if (this.commands.length > 0) return super.parseOptions(commandFirst(args));
    const end = args.includes("--") ? args.indexOf("--") : args.length;
    return super.parseOptions(args.flatMap((arg, index) => (index < end ? this.#inFull(arg) : arg)));
  }

  #inFull(arg: string): string | string[] {
    const joined = this.options.find((option) => option instanceof Switch && option.short === arg.slice(0, 2));
    if (joined && /^-\w\w/.test(arg)) return [`${joined.long}=true`, this.#inFull(`-${arg.slice(2)}`)].flat();

    const [flag, ...value] = arg.split("=");
    const option = this.options.find(({ short, long }) => flag === short || flag === long);
    if (option && value.length > 0) return [option.long, ...value].join("=");
    return option instanceof Switch ? `${option.long}=true` : arg;
  }
}

/** The flags that say where the cluster is may come before the command's name. */
function commandFirst(args: string[]): string[] {
  let at = 0;
  for (;;) {
    const match = /^(?:--kubeconfig|--context|--namespace)(=.*)?$|^-n(.+)?$/s.exec(args[at] ?? "");
    if (!match) break;
    at += (match[1] ?? match[2]) ? 1 : 2;
  }
  const name = args[at];
  return name === undefined || name.startsWith("-") ? args : [name, ...args.slice(0, at), ...args.slice(at + 1)];
}

function parseBoolean(text: string): boolean {
  if (/^(true|t|1)$/i.test(text)) return true;
  if (/^(false|f|0)$/i.test(text)) return false;
  throw new InvalidArgumentError("It takes true or false.");
}
