import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { config, project } from "./project.ts";

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((dir) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(dir, name)))
  .find(existsSync);

test.for([
  ["tasks.config.ts", "ends in .html"],
  ["missing/plan.html", "no such file or directory"],
])("--report %s is refused before anything is written", async ([file, reason]) => {
  const { tasks, items, dir } = project(config('Item("a", {})'));
  const result = await tasks("run", "--target=direct", "--report", file);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  expect([items(), readFileSync(join(dir, "tasks.config.ts"), "utf8")]).toEqual([[], config('Item("a", {})')]);
});

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** Opens a run's report. The test fails if the page throws, asks something or fetches anything. */
  async function open(files, ...flags) {
    const { tasks, dir } = project(files);
    await tasks("run", "--report=report.html", ...flags);
    const url = pathToFileURL(join(dir, "report.html")).href;
    const page = await browser.newPage();
    const surprises = [];
    for (const event of ["pageerror", "dialog", "console"]) page.on(event, (what) => surprises.push(String(what)));
    page.on("request", (request) => request.url() === url || surprises.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(surprises).toEqual([]);
    });
    await page.goto(url);
    return { page, texts: (selector) => page.locator(`${selector}:visible`).allTextContents() };
  }

  const PLAN = {
    "store/gone": "{}",
    "store/same": "{}",
    "store/web": '{"value":"listen 80\\nroot /srv\\n"}',
    "tasks.config.ts": config(
      'db, Item("web", { value: "listen 443\\nroot /srv\\n" }, { dependsOn: [db] }), Item("same", {})',
      'const db = Item("db", { value: secret("hunter2") });',
    ),
  };

  test("the graph has a colour for each action, and a box leads to its diff", async () => {
    const { page } = await open(PLAN, "--prune");
    const colours = await page.$$eval(".box rect", (boxes) => boxes.map((box) => getComputedStyle(box).stroke));
    expect([colours.length, new Set(colours).size]).toEqual([4, 4]);
    expect(await page.locator(".edge").count()).toBe(1);
    expect(await page.locator("#timeline").count()).toBe(0);
    expect(await page.content()).not.toContain("hunter2");

    await page.click("#collapse");
    await page.click(".box.updated");
    expect(await page.locator(".task[open] pre").innerText()).toMatch(/- listen 80\n +\+ listen 443/);
  });

  test("the search finds text in a diff, and the counts filter by action", async () => {
    const { page, texts } = await open(PLAN, "--prune");
    await page.keyboard.type("/LISTEN 443");
    expect(await texts(".task .name")).toEqual(["Item/web"]);
    expect(await page.locator(".box.faint").count()).toBe(3);
    await page.keyboard.press("Escape");
    await page.click(".chip.deleted");
    expect(await texts(".task .name")).toEqual(["Item/gone"]);
  });

  test("after an apply, the timeline marks retries and the critical path", async () => {
    const before = `let tries = 0;
      const slow = Item("slow", { during() { if (++tries < 4) throw new TryAgainLater("warming up"); } });`;
    const tasks = 'slow, Item("quick", {}), Item("last", { value: slow.out.id })';
    const { page, texts } = await open(config(tasks, before), "--target=direct");
    expect(await page.locator('.lane .retry[title="warming up"]').count()).toBe(3);
    expect(await texts(".lane .name")).toHaveLength(3);
    await page.click("#critical");
    expect(await texts(".lane .name")).toEqual(["Item/slow", "Item/last"]);
  });

  test("users' text stays text", async () => {
    const hostile = `"'><img src=x onerror=alert(1)><script>alert(2)<\\/script>&amp;`;
    const name = JSON.stringify(hostile.replaceAll("/", ""));
    const text = JSON.stringify(`${hostile}</pre></title></script>`);
    const during = `during(ctx) { ctx.warn(${text}); throw ctx.attempt < 2 ? new TryAgainLater(${text}) : new Error(${text}); }`;
    const { page, texts } = await open(config(`Item(${name}, { value: ${text}, ${during} })`), "--target=direct");
    expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 1]);
    expect(await texts(".task .name")).toEqual([`Item/${JSON.parse(name)}`]);
    expect(await texts(".reason")).toEqual([JSON.parse(text)]);
    expect(await page.getAttribute(".lane .retry", "title")).toBe(JSON.parse(text));
  });

  test("1,000 tasks fold into a graph that can be read, and each can still be found", async () => {
    const before = `const all = [];
      for (let n = 0; n < 1000; n++) all.push(Item("item-" + n, { value: "text " + n + "." }, { dependsOn: n ? [all[n >> 2]].filter(Boolean) : [] }));`;
    const { page, texts } = await open(config("...all", before), "--target=direct");
    expect(await page.locator(".task").count()).toBe(1000);
    expect(await page.locator(".box").count()).toBeLessThanOrEqual(150);
    await page.fill("#search", "text 777.");
    expect(await texts(".task .name")).toEqual(["Item/item-777"]);
    expect(await texts(".lane .name")).toEqual(["Item/item-777"]);
  });
});
