import { field, type Spec, z } from "@taskwright/core";
import { accountId, accountName } from "./fields.ts";

const text = z.string().regex(/^[^:\p{Cc}]*$/u, 'cannot hold ":" or a control character');
const path = text.startsWith("/", 'must start with "/"');

export const userFields = {
  /** The system chooses one if it is omitted. */
  uid: field(accountId.optional(), { immutable: true }),
  /** The primary group, by name or id. Without it, a new user gets a group of its own name. */
  group: z.union([accountId, accountName]).optional(),
  /** Supplementary groups. Memberships that others added stay. */
  groups: z.array(accountName).nullish(),
  /** A change moves no files. */
  home: path.optional(),
  shell: path.optional(),
  comment: text.nullish(),
  /** Takes a new user's id from the range for services. */
  system: field(z.boolean().optional(), { compare: false }),
  /** Whether a new user's home is made. The default is `true`, except for a system user. */
  createHome: field(z.boolean().optional(), { compare: false }),
  /** `false` lets it share its `uid` with another user. */
  unique: field(z.boolean().optional(), { compare: false }),
};

export type UserSpec = Spec<typeof userFields>;
