import { digest } from "../resource/tags.ts";

/** A name for EC2 that fits a security group, a key pair and a launch template, and that no other task gets. */
export function uniqueName(owner: string | undefined, task: string): string {
  const name = `${owner}/${task}`;
  // Group names ignore case and cannot start with sg-, and template names have at most 128 characters.
  if (/^(?!sg-)[a-z0-9_./-]{1,128}$/.test(name)) return name;
  return `${name.replace(/^sg-|[^\w./-]/gi, "_").slice(0, 120)}-${digest(name)}`;
}
