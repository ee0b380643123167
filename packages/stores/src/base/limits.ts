const LARGEST_FILE = 64 * 2 ** 20;
const LONGEST_PART = 255;
const LONGEST_NAME = 768;

/** Whether a name means the same file in a directory and on S3, and stays inside the base. */
export function isName(name: string): boolean {
  const isPart = (part: string): boolean =>
    /^[^.\\\p{Cc}\p{Cs}][^\\\p{Cc}\p{Cs}]*$/u.test(part) && Buffer.byteLength(part) <= LONGEST_PART;
  return typeof name === "string" && Buffer.byteLength(name) <= LONGEST_NAME && name.split("/").every(isPart);
}

export function checkName(name: string): string {
  if (isName(name)) return name;
  throw new Error(
    `${JSON.stringify(name)?.slice(0, 100)} cannot name a file in a config base. A name is a relative path of up to ` +
      `${LONGEST_NAME} bytes, whose parts have 1 to ${LONGEST_PART} bytes, no leading dot, and no backslash or control character`,
  );
}

export function checkSize(bytes: number): void {
  if (bytes > LARGEST_FILE) throw new Error(`it has ${bytes} bytes, and the limit is ${LARGEST_FILE / 2 ** 20} MiB`);
}
