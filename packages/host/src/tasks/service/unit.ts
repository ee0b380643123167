import { z } from "@taskwright/core";

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const setting = z.union([
  scalar,
  z.array(z.union([scalar, z.array(scalar), z.strictObject({ verbatim: z.string() })])),
  z.record(z.string(), scalar),
]);
const sections = z.record(z.string(), z.record(z.string(), setting.optional()).optional());

export const unit = z.union([z.string().min(1), sections], "must be text, or sections such as { Service: { … } }");

export type Unit = z.output<typeof unit>;
type Scalar = z.output<typeof scalar>;

export const COMMAND_KEY = /^Exec(Start|Stop|Reload|Condition)(Pre|Post)?$/;
const PATH_LIST_KEY = /^(\w+Paths|\w+MountsFor|(Runtime|State|Cache|Logs|Configuration)Directory)$/;
/** systemd resolves C escapes in these, but no quotes. */
const ESCAPED_KEY = /^(StandardInputText|SetCredential)$/;
const NAME = /^[A-Za-z][\w-]*$/;

/** The text of a unit file. Values in sections are quoted so that systemd reads them back as they are. */
export function formatUnit(given: Unit): string {
  if (typeof given === "string") return given;
  const blocks = Object.entries(given).flatMap(([section, settings]) => {
    if (!settings) return [];
    if (!NAME.test(section)) throw new Error(`unit: ${JSON.stringify(section)} is not the name of a section`);
    const lines = Object.entries(settings).flatMap(([key, value]) => {
      try {
        if (!NAME.test(key)) throw new Error("is not the name of a setting");
        return value === undefined ? [] : formatSetting(key, value).map((text) => `${key}=${oneLine(text)}\n`);
      } catch (error) {
        throw new Error(`unit.${section}.${key} ${(error as Error).message}`);
      }
    });
    return `[${section}]\n${lines.join("")}`;
  });
  return blocks.join("\n");
}

/** The value of each line for a setting. An empty list gives one empty value, which resets it. */
function formatSetting(key: string, value: unknown): string[] {
  if (Array.isArray(value)) {
    if (value.length === 0) return [""];
    const isCommand = COMMAND_KEY.test(key) && value.every(isScalar);
    if (isCommand) return [formatCommand(value.map(String))];
    return value.flatMap((item) =>
      PATH_LIST_KEY.test(key) && isScalar(item) ? quote(String(item)) : formatSetting(key, item),
    );
  }
  if (!isScalar(value)) {
    const entries = Object.entries(value as object);
    if (entries.length === 1 && entries[0]?.[0] === "verbatim") return [String(entries[0][1])];
    if (key !== "Environment") throw new Error("cannot be an object, other than { verbatim }");
    return entries.map(([name, text]) => {
      if (!/^[A-Za-z_]\w*$/.test(name)) throw new Error(`has ${JSON.stringify(name)}, which is not a variable's name`);
      return quote(`${name}=${text}`);
    });
  }

  const text = String(value);
  if (COMMAND_KEY.test(key)) throw new Error('must be a list of arguments, such as ["/usr/bin/shop", "--serve"]');
  if (key === "Environment") throw new Error('must be an object, such as { PORT: "8080" }');
  if (PATH_LIST_KEY.test(key) && /\s/.test(text)) throw new Error("has a space, so give it as a list of paths");
  if (PATH_LIST_KEY.test(key)) return [quote(text)];
  // Settings that take a percentage have no specifiers, and so no way to escape one.
  if (/^[\d.]+%$/.test(text)) return [text];
  if (ESCAPED_KEY.test(key)) return [text.replaceAll("\\", "\\\\").replaceAll("%", "%%")];
  return [(key === "Description" ? text.replace(/[\r\n]+/g, " ") : text).replaceAll("%", "%%")];
}

function formatCommand([program = "", ...args]: string[]): string {
  if (program === "" || /["'\\\p{Cc}]/u.test(program)) {
    throw new Error("must start with a program, whose path systemd wants without quotes, backslashes or line breaks");
  }
  // systemd expands variables in the arguments only, and not at all after a ":" in front of the program.
  const expands = !/^[-@+!]*:/.test(program);
  return [program, ...args.map((arg) => (expands ? arg.split("$").join("$$") : arg))].map(quote).join(" ");
}

function quote(word: string): string {
  if (word.includes("\0")) throw new Error("cannot hold a NUL character");
  if (/^[\w@+=:,./!-]+$/.test(word)) return word;
  const escaped = word
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `"${escaped.replaceAll("%", "%%")}"`;
}

function oneLine(text: string): string {
  if (/[\r\n\0]/.test(text)) throw new Error("cannot hold a line break");
  // A backslash at the very end would join the next line to this one.
  return text.endsWith("\\") ? `${text} ` : text;
}

function isScalar(value: unknown): value is Scalar {
  return typeof value !== "object";
}
