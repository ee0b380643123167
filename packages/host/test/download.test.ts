import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { run } from "@taskwright/core";
import { expect, test } from "vitest";
import { File } from "../src/index.ts";
import { problems, scratchHost } from "./helpers.ts";
import { serve, sha256Of } from "./server.ts";

const bytes = randomBytes(3 << 20);
const sha256 = sha256Of(bytes);

test("a file is downloaded only by a live run, and only when it differs", async () => {
  const host = scratchHost();
  const { url, requests } = await serve((response) => response.end(bytes));
  const tasks = [File("/bin/tool", { url, sha256: sha256.toUpperCase(), mode: 0o755 })];
  await host.apply(tasks);
  expect(readFileSync(host.at("/bin/tool")).equals(bytes)).toBe(true);
  expect((await host.apply(tasks)).changed).toBe(false);
  await host.apply([File("/bin/tool", { url, sha256, mode: 0o700 })]);
  expect(requests).toHaveLength(1);
  host.write("/bin/tool", "edited");
  await host.apply(tasks);
  expect(requests).toHaveLength(2);
});

test.each([
  [(response) => response.end("other"), `has sha256 ${sha256Of("other")}, not ${sha256}`],
  [(response) => response.writeHead(404).end(), "HTTP status 404"],
])("a bad download changes nothing, and shows no credential (%#)", async (answer, message) => {
  const host = scratchHost();
  host.write("/bin/tool", "old");
  const { url, requests } = await serve(answer);
  const signed = `${url.replace("//", "//me:can%40ary@")}?signature=canary`;
  const result = await run(host.config([File("/bin/tool", { url: signed, sha256 })]), { target: "local" });
  expect(problems(result)).toContain(message);
  expect(JSON.stringify(result.outcomes)).not.toContain("ary");
  expect(requests.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ["/file?signature=canary", `Basic ${btoa("me:can@ary")}`],
  ]);
  expect([host.list("/bin"), host.read("/bin/tool")]).toEqual([["tool"], "old"]);
});

test("a download that is refused for now, or cut short, is tried again", async () => {
  const host = scratchHost();
  const { url } = await serve((response, count) => {
    if (count === 1) response.writeHead(503).end();
    else if (count === 2) response.write("part", () => response.destroy());
    else response.end(bytes);
  });
  expect((await host.apply([File("/tool", { url, sha256 })])).ok).toBe(true);
  expect(sha256Of(readFileSync(host.at("/tool")))).toBe(sha256);
});

test.each([
  [{ url: "http://127.0.0.1/a" }, "a url needs a sha256"],
  [{ contents: "", sha256 }, "sha256 goes only with a url"],
  [{ url: "file:///a", sha256 }, "must be an http or https URL"],
])("%j is refused", async (spec, message) => {
  expect(problems(await scratchHost().plan([File("/a", spec)]))).toContain(message);
});
