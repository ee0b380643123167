/** Escapes of URLs, Go, JSON, shells and XML, and else one letter or digit. */
const ESCAPE_OR_LETTER =
  /%(?:25)*[\da-f]{2}|\\+(?:u[\da-f]{4}|x[\da-f]{2}|[0-3][0-7]{2}|[nrt])|&#?\w{2,6};|([a-z\d])/gi;

/** A text's ASCII letters and digits, which stay the same however a tool quotes or wraps it, and where each one is. */
export function skeletonOf(text: string): { letters: string; places: number[] } {
  let letters = "";
  const places: number[] = [];
  for (const { 1: letter, index } of text.matchAll(ESCAPE_OR_LETTER)) {
    if (!letter) continue;
    letters += letter;
    places.push(index);
  }
  return { letters, places };
}
