export const MIB: number = 2 ** 20;

/** Far above real use: the API server stores no object over 1.5 MiB, and large CRDs nest about 30 deep. */
export const LIMITS: Readonly<Record<"fileBytes" | "documentLength" | "depth" | "aliasValues" | "aliasText", number>> =
  {
    fileBytes: 64 * MIB,
    /** Characters in one YAML or JSON document. A List is one document. */
    documentLength: 16 * MIB,
    depth: 200,
    /** What all the aliases of one file may expand to, in values and in characters. */
    aliasValues: 1_000_000,
    aliasText: 64 * MIB,
  };
