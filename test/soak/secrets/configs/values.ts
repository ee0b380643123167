import { secret } from "@taskwright/core";

/** A later round has other values, so its run meets old secrets that it was never told of. */
const mark = (label) => `cnry${label}${process.env.ROUND ?? 1}zq`;

/** With each character that some server, shell or format spells in another way. */
export const awkward = (label) => `${mark(label)} "it's"  <a&b> \\ é\u00a0$x 100% /+= ${mark(label)}`;

export const word = (label) => secret(`${mark(label)}-Ab-${mark(label)}`);
export const line = (label) => secret(awkward(label));
export const lines = (label) => secret(`${awkward(label)}\r\n\t${mark(label)}\n`);
export const bytes = (label) => secret(Buffer.concat([Buffer.of(0, 255), Buffer.from(awkward(label))]));
