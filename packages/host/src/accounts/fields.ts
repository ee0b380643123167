import { z } from "@taskwright/core";
import { LARGEST_ID } from "../root/accounts.ts";

const NAME = /^(?=.{1,32}$)[a-zA-Z_][\w.-]*\$?$/;
const RULE = 'must start with a letter or "_", and have at most 32 letters, digits, "_", "." and "-"';

export const accountId: z.ZodType<number, number> = z.int().min(0).max(LARGEST_ID);
export const accountName: z.ZodType<string, string> = z.string().regex(NAME, RULE);

export function checkName(name: string): string {
  if (!NAME.test(name)) throw new Error(`the name ${RULE}`);
  return name;
}
