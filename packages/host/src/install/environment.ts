/** Text for systemd's `EnvironmentFile`. Between double quotes, it and a shell give the same four characters a meaning. */
export function formatEnvironment(variables: Readonly<Record<string, string | undefined>>): string {
  return Object.entries(variables)
    .map(([name, value]) => {
      if (!/^[A-Za-z_]\w*$/.test(name)) throw new Error(`environment: ${JSON.stringify(name)} cannot name a variable`);
      if (value === undefined) return "";
      if (typeof value !== "string" || /[^\P{Cc}\t\n]/u.test(value))
        throw new Error(`environment: ${name} must be text, with no control character but tabs and newlines`);
      return `${name}="${value.replace(/["\\$`]/g, "\\$&")}"\n`;
    })
    .join("");
}
