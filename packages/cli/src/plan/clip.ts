const WIDTH = 160;
const MARGIN = 30;

/** Shortens a long line. Given the line it is compared with, it keeps all that differs between the two. */
export function clip(line: string, other?: string): string {
  if (line.length <= WIDTH) return line;
  if (other === undefined) return `${line.slice(0, WIDTH - MARGIN)}… (${line.length} characters)`;

  const [head, tail] = commonEnds(line, other);
  const from = Math.max(0, head - MARGIN);
  const to = Math.min(line.length, line.length - tail + MARGIN);
  const kept = line.slice(from, to);
  return (from > 0 ? "…" : "") + (kept.length > 10 * WIDTH ? clip(kept) : kept + (to < line.length ? "…" : ""));
}

/** How many items two sequences share at their start, and then at their end. */
export function commonEnds(a: ArrayLike<string>, b: ArrayLike<string>): [number, number] {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}
