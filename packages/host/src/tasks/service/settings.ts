import { isPlain } from "../peek.ts";
import { COMMAND_KEY } from "./unit.ts";

/** One line of a unit: a command's arguments, a list's items, or a single value. */
export interface Setting {
  readonly key: string;
  readonly words: readonly string[];
}

const WORD = /"([^"]*)"|'([^']*)'|\S+/g;

/** What a unit says, as text or as sections, closely enough to tell which files, users and units it names. */
export function settingsOf(unit: unknown): Setting[] {
  if (typeof unit === "string") {
    const lines = unit.replace(/^\s*[#;].*$/gm, "").replace(/\\\r?\n/g, " ");
    return [...lines.matchAll(/^[ \t]*(\w+)[ \t]*=(.*)$/gm)].map(([, key = "", value = ""]) => settingFrom(key, value));
  }
  const sections = isPlain(unit) ? Object.values(unit).filter(isPlain) : [];
  return sections.flatMap((section) => Object.entries(section).flatMap(([key, value]) => structured(key, value)));
}

export function wordsOf(settings: readonly Setting[], key: string): string[] {
  return settings.flatMap((setting) => (setting.key === key ? setting.words : []));
}

function structured(key: string, value: unknown): Setting[] {
  if (isPlain(value)) {
    return typeof value.verbatim === "string"
      ? [settingFrom(key, value.verbatim)]
      : structured(key, Object.values(value));
  }
  if (!Array.isArray(value)) return value === undefined ? [] : [{ key, words: [String(value)] }];
  const isCommand = COMMAND_KEY.test(key) && value.every((word) => typeof word !== "object");
  return isCommand ? [{ key, words: value.map(String) }] : value.flatMap((item) => structured(key, item));
}

function settingFrom(key: string, value: string): Setting {
  if (key === "EnvironmentFile") return { key, words: [value.trim()] };
  return { key, words: [...value.matchAll(WORD)].map(([word, double, single]) => double ?? single ?? word) };
}
