import { Ref, Secret, secret } from "@taskwright/core";
import { cannotCheck, fail } from "../finding.ts";
import type { Trial } from "../trial.ts";

/** A shorter one could turn up by chance. */
const SHORTEST = 8;
const CONTEXT = 80;

/** Searches all that the other checks' runs showed. */
export function checkSecrets(trial: Trial): void {
  const spellings = secretsOf(trial).flatMap(spellingsOf);
  if (spellings.length === 0) {
    cannotCheck(
      `no sample or output holds a secret of ${SHORTEST} characters or more`,
      "wrap a value of the last sample in secret()",
    );
  }
  for (const { label, shown } of trial.steps) {
    for (const [place, text] of shown) {
      const lowered = text.toLowerCase();
      const leak = spellings.find(({ spelling }) => lowered.includes(spelling.toLowerCase()));
      if (!leak) continue;
      const at = lowered.indexOf(leak.spelling.toLowerCase());
      const excerpt = text.slice(Math.max(0, at - CONTEXT), at + leak.spelling.length + CONTEXT);
      fail(
        `${label} showed a secret${leak.form} in ${place}: ${excerpt.trim()}`,
        place === "the console"
          ? "task code prints. Use ctx.warn or ctx.emit, which mask secrets"
          : "the engine does not know that value as a secret. Give its field the secret rule, " +
              "return an output as secret(value), or pass what you derive from it to ctx.conceal",
      );
    }
  }
  if (!trial.steps.some(({ outcome }) => outcome?.written)) cannotCheck("no sample was applied");
}

function secretsOf({ tasks, learned }: Trial): string[] {
  const fields = tasks.flatMap(({ definition, spec }) =>
    Object.entries(spec).map(([name, value]) => (definition.spec[name]?.rules?.secret ? secret([value]) : value)),
  );
  return [...new Set(secretsIn([fields, learned], false))].filter(({ length }) => length >= SHORTEST);
}

function secretsIn(value: unknown, isSecret: boolean): string[] {
  if (value instanceof Secret) return secretsIn(value.reveal(), true);
  if (value instanceof Ref) return value.origin.kind === "derived" ? secretsIn(value.origin.inputs, false) : [];
  if (typeof value === "string" || value instanceof Uint8Array) return isSecret ? [Buffer.from(value).toString()] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.values(value).flatMap((each) => secretsIn(each, isSecret));
}

function spellingsOf(value: string): { form: string; spelling: string }[] {
  const bytes = Buffer.from(value);
  return [
    { form: "", spelling: value.trim() },
    { form: "", spelling: JSON.stringify(value.trim()).slice(1, -1) },
    { form: ", URL-encoded,", spelling: encodeURIComponent(value) },
    { form: ", in base64,", spelling: bytes.toString("base64").replace(/=+$/, "") },
    { form: ", in hex,", spelling: bytes.toString("hex") },
  ].filter(({ spelling }) => spelling.length >= SHORTEST);
}
