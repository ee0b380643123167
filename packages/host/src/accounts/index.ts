export { Group } from "./group.ts";
export { Membership } from "./membership.ts";
export { User } from "./user.ts";
