/** `npm run soak` runs the tests at their full size. `npm test` has to be quick. */
export const LONG = process.env.SOAK === "long";

/** How many random cases, or how large an input, in `npm test` and in `npm run soak`. */
export const effort = (quick, long) => (LONG ? long : quick);
