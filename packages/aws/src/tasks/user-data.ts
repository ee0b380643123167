import { z } from "@taskwright/core";
import { hasExpression } from "../terraform/expression.ts";
import type { Module } from "../terraform/module.ts";

const MOST_BYTES = 16_384;

/** Text that an instance gets at boot. Its message never shows the text, which may be secret. */
export const userData: z.ZodType<string, string> = z
  .string()
  .refine((text) => hasExpression(text) || Buffer.byteLength(text) <= MOST_BYTES, {
    error: ({ input }) => `EC2 takes at most ${MOST_BYTES} bytes, and this has ${Buffer.byteLength(input as string)}`,
  });

export function encode(text: string | null | undefined): string | undefined {
  return text ? Buffer.from(text).toString("base64") : undefined;
}

export function decode(base64: string | undefined): string | undefined {
  return base64 ? Buffer.from(base64, "base64").toString() : undefined;
}

export function encodeInTerraform(tf: Module, text: string | null | undefined): string | undefined {
  if (!text) return undefined;
  // Terraform normalises the Unicode in its strings, which would change the bytes.
  return hasExpression(text) || text === text.normalize() ? tf.call("base64encode", text) : encode(text);
}
