import { marked } from "marked";
import { expect, test } from "vitest";
import { config, project } from "./project.ts";

const MARKDOWN = ["run", "--output=markdown"];

test("a plan is a summary, a warning about losses and a diff for each context", async () => {
  const { tasks } = project({
    "store/gone": "{}",
    "store/web": '{"value":"one\\ntwo\\n"}',
    "tasks.config.ts": config('Item("web", { value: "one\\n2\\n" }), Item("key", { value: secret("hunter2") })'),
  });
  const { code, stdout } = await tasks(...MARKDOWN, "--prune", "--detailed-exitcode");
  expect(code).toBe(2);
  expect(stdout).toMatchInlineSnapshot(`
    "### Plan: 1 to create, 1 to update, 1 to delete.

    <p><code>tasks run</code> · <code>test</code> · nothing was written</p>

    > [!WARNING]
    > This plan deletes or replaces 1 thing.

    <details open><summary><code>store</code> · 3 tasks</summary>

    \`\`\`diff
    ! update  Item/web
    !     value:
              one
    -         two
    +         2
    + create  Item/key
    +     value: (secret)
    - delete  Item/gone
    \`\`\`

    </details>
    "
  `);
});

test("users' text stays inside code, whatever it holds", async () => {
  const hostile = "```\n````\n</details><img src=x> @team [link](https://example.com) #1\n~~~\n";
  const text = JSON.stringify(hostile);
  const fails = `Item("bad", { during() { throw new Error(${text}); } })`;
  const warns = `Item(${JSON.stringify("`<img src=x>`")}, { value: ${text}, during: (ctx) => ctx.warn(${text}) })`;
  const { tasks } = project(config(`${fails}, ${warns}`));

  for (const flags of [[], ["--target=direct"]]) {
    const { stdout } = await tasks(...MARKDOWN, ...flags);
    const page = marked.parse(stdout);
    const outsideCode = page.replace(/<code[^>]*>[^<]*<\/code>/g, "");
    expect(page).toContain("@team");
    expect(outsideCode).not.toMatch(/@team|<img|<a |example\.com/);
    expect(outsideCode.match(/<\/?details/g)).toEqual(["<details", "</details"]);
  }
});

test("a large plan fits a comment, and names its deletion before any creation", async () => {
  const many = '...Array.from({ length: 3000 }, (_, n) => Item("item-" + n, { value: "é".repeat(100) }))';
  const { tasks } = project({ "store/precious": "{}", "tasks.config.ts": config(many) });
  const { stdout } = await tasks(...MARKDOWN, "--prune");
  expect(Buffer.byteLength(stdout)).toBeLessThan(65_536);
  expect(stdout).toMatch(/^### Plan: 3,?000 to create, 1 to delete/);
  expect(stdout).toContain("Item/precious");
  expect(stdout).toMatch(/this leaves out [\d,]+ tasks/);
});

test("a config that does not load still gives a comment that says why", async () => {
  const { tasks } = project("export default {");
  expect(await tasks(...MARKDOWN)).toEqual({
    code: 1,
    stdout: expect.stringMatching(/\*\*Errors\*\*.*tasks\.config\.ts:1/s),
    stderr: expect.stringContaining("tasks.config.ts:1"),
  });
});
