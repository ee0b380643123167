import { join } from "node:path";
import { API, SignatureKind, SymbolFlags, TypeFlags, TypeFormatFlags } from "typescript/sync";

const ROOT = join(import.meta.dirname, "../..");
const MANUALS = { aws: "aws.md", host: "hosts.md", kubernetes: "kubernetes.md", stores: "stores.md" };
const NEVER_DECLARED = ["Membership"];
const RULES = { immutable: "Immutable.", secret: "Secret.", unordered: "Unordered." };

/** Each exported task type. The compiler gives its types and comments, and the built package its rules. */
export async function tasksPage() {
  const api = new API({ cwd: ROOT });
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [join(ROOT, "tsconfig.json")] }).getProjects();
    const index = [];
    const sections = [];
    for (const [name, manual] of Object.entries(MANUALS)) {
      const built = await import(`../../packages/${name}/dist/index.js`);
      const source = program.getSourceFile(join(ROOT, "packages", name, "src/index.ts"));
      const symbols = checker
        .getExportsOfModule(checker.getSymbolAtLocation(source))
        .filter((symbol) => built[symbol.name]?.definition || symbol.name === "KubeObject")
        .filter((symbol) => !NEVER_DECLARED.includes(symbol.name))
        .sort((a, b) => a.name.localeCompare(b.name, "en"));
      const links = symbols.map((symbol) => `[${symbol.name}](#${symbol.name.toLowerCase()})`);
      index.push([`[\`@taskwright/${name}\`](../${manual})`, links.join(", ")]);
      sections.push(
        `## @taskwright/${name}`,
        ...symbols.flatMap((symbol) => describe(checker, symbol, built[symbol.name])),
      );
    }
    return [
      "# Task reference",
      "Every built-in task type, written from the source by `npm run reference`. A field marked `?` may be left out, and any value may be a [reference](../configs.md#references-and-secrets). An EC2 resource that is given by its `id` is shared: it is checked, and never changed.",
      table(["Package", "Types"], index),
      ...sections,
    ];
  } finally {
    api.close();
  }
}

function describe(checker, exported, { definition }) {
  const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const comment = (of) => of.getDocumentationComment(checker).replace(/\s+/g, " ");
  const examples = symbol.getJsDocTags(checker).filter((tag) => tag.name === "example");
  const head = [`### ${symbol.name}`, comment(symbol), ...examples.map(({ text }) => `\`\`\`js\n${text}\n\`\`\``)];
  const type = checker.getTypeOfSymbol(symbol);

  const needed = definition?.spec.id ? neededWithoutId(definition) : [];

  function rows(shape, prefix = "") {
    return checker.getPropertiesOfType(shape).flatMap((field) => {
      const name = prefix + field.name;
      const label = `\`${name}${field.flags & SymbolFlags.Optional ? "?" : ""}\``;
      const { text, inner } = show(checker, checker.getTypeOfSymbol(field), name);
      const notes = [
        comment(field),
        needed.includes(name) && "Required without `id`.",
        ...notesOn(definition?.spec[name]),
      ].filter(Boolean);
      return [[label, `\`${text}\``, notes.join(" ")], ...inner.flatMap(([part, at]) => rows(part, at))];
    });
  }

  if (!definition) {
    const [signature] = checker.getSignaturesOfType(type, SignatureKind.Call);
    const options = checker.getNonNullableType(checker.getTypeOfSymbol(signature.getParameters()[1]));
    return [...head, table(["Option", "Type", "Notes"], rows(options))];
  }
  const [, spec, outputs] = checker.getTypeArguments(type);
  const names = checker.getPropertiesOfType(outputs).map((output) => `\`${output.name}\``);
  return [
    ...head,
    table(["Field", "Type", "Notes"], rows(spec)),
    names.length > 0 && `Outputs: ${names.sort().join(", ")}.`,
  ];
}

/** A type in short. The fields of the plain objects in it get rows of their own. */
function show(checker, type, path) {
  const text = checker.typeToString(type, undefined, TypeFormatFlags.NoTruncation | TypeFormatFlags.InTypeAlias);
  const defined = type.isUnionType() ? type.getTypes().filter((part) => !(part.flags & TypeFlags.Undefined)) : [];
  if (defined.length === 1) return show(checker, defined[0], path);
  if (text.includes("{") && type.isUnionType()) {
    const parts = type.getTypes().map((part) => show(checker, part, path));
    const texts = [...new Set(parts.map((part) => part.text))].filter((part) => part !== "undefined");
    return { text: texts.join(" | ").replace("false | true", "boolean"), inner: parts.flatMap((part) => part.inner) };
  }
  if (text.includes("{") && checker.isArrayType(type)) {
    const item = show(checker, checker.getTypeArguments(type)[0], `${path}[]`);
    return { text: item.text.includes("|") ? `(${item.text})[]` : `${item.text}[]`, inner: item.inner };
  }
  if (text.startsWith("{")) return { text: "object", inner: [[type, `${path}.`]] };
  return { text: text.replaceAll(" | undefined", "").replaceAll(/<(ArrayBuffer\w*|never, object)>/g, ""), inner: [] };
}

/** An EC2 resource may be given by its id alone, so only its check knows which fields it needs otherwise. */
function neededWithoutId({ checkSpec }) {
  try {
    checkSpec({ spec: {}, planned: {}, known: {} });
    return [];
  } catch ({ message }) {
    return message.match(/\w+(?= is required)/g) ?? [];
  }
}

function notesOn(schema) {
  if (!schema) return [];
  const { value, issues } = schema["~standard"].validate(undefined);
  const rules = Object.keys(RULES).filter((rule) => schema.rules?.[rule]);
  return [
    !issues && value !== undefined && `Default: \`${JSON.stringify(value)}\`.`,
    ...rules.map((rule) => RULES[rule]),
  ];
}

function table(head, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}
