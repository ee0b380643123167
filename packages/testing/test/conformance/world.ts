import { defineContext, defineTarget, defineTask, secret, z } from "@taskwright/core";
import { checkTask, NotConforming } from "../../src/index.ts";

/** A system in memory that allows duplicate names, and a sound task type for it in which `flaws` replace steps. */
export function world(flaws = () => ({})) {
  const notes = [];
  const sound = {
    type: "Note",
    spec: { text: z.string() },
    find: (_, { name }) => structuredClone(notes.find((note) => note.name === name)),
    render({ configName }, { name, spec, actual }) {
      if (actual) notes.find((note) => note.name === name).text = spec.text;
      else notes.push({ name, text: spec.text, owner: configName });
    },
    delete: (_, { name }) => notes.splice(notes.findIndex((note) => note.name === name) >>> 0, 1),
    owned: ({ configName }) => notes.filter(({ owner }) => owner === configName),
  };
  const Note = defineTask({ ...sound, ...flaws({ notes, sound }) });
  const context = defineContext({
    kind: "notes",
    targets: [defineTarget({ name: "notes" })],
    types: [Note],
    services: () => ({ cache: () => new Map() }),
  });
  const options = {
    context: (tasks) => context({}, tasks),
    samples: [{ text: "first draft" }, { text: secret("second draft") }],
    list: () => notes,
    drift: ({ name }) => Object.assign(notes.findLast((note) => note.name === name) ?? {}, { text: "edited" }),
  };
  const check = (more = {}) => checkTask(Note, { ...options, ...more });

  /** The checks that did not pass, and whether the kit threw. */
  async function verdict(more) {
    const ended = await check(more).catch((error) => (error instanceof NotConforming ? error : Promise.reject(error)));
    const rest = (ended.report ?? ended).results.filter(({ status }) => status !== "passed");
    const statuses = Object.fromEntries(rest.map(({ check, status }) => [check, status]));
    return { statuses, message: ended.message, threw: ended instanceof NotConforming };
  }
  return { notes, check, verdict };
}
