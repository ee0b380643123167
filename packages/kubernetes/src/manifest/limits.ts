export const MIB: number = 2 ** 20;

/** Far above real use: the API server stores no object over 1.5 MiB, and large CRDs nest about 30 deep. */
export const LIMITS = {
  fileBytes: 64 * MIB,
  documents: 100_000,
  /** Characters in one YAML or JSON document. A List is one document. */
  documentLength: 16 * MIB,
  /** Lines, commas and brackets in one document. The parser's memory grows with these. */
  documentMarks: 2_000_000,
  depth: 200,
  /** What all the aliases of one file may expand to, in values and in characters. */
  aliasValues: 1_000_000,
  aliasText: 64 * MIB,
  /** Reported for one file. */
  problems: 100,
} as const;
