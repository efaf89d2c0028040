import { createRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { afterAll, expect, test } from "vitest";
import { findEntries } from "../entries.ts";
import { append, line, summaries } from "../fixtures/repo.ts";
import { highlight } from "../text/highlight.ts";

const reason = (rationale) => ({ decisions: [{ title: "", rationale }] });
const repo = createRepo();
afterAll(() => repo.sandbox.remove());
append(
  repo,
  ...[
    "support lightningcss to minify styles",
    "set minifyInternalExports, and document minifyInternalExports",
    "drop the temp dir",
    "remove the banner",
    "emit a sourcemap",
    "round the time stamp",
    "fix the hmr overlay",
    "pin the webpack loader",
    "chore(deps): bump webpack",
    "pool size of the connection log",
    "size of the log connection pool",
    "修复解码器崩溃",
    "解码器支持旋转",
  ].map((summary, at) => line(at + 1, summary)),
);

test.each([
  ["why did we get rid of the temporary folder?", "drop the temp dir"],
  ["source maps", "emit a sourcemap"],
  ["timestamp", "round the time stamp"],
  ["hot-reload", "fix the hmr overlay"],
  ["hot reloading", "fix the hmr overlay"],
  ["webpack", "pin the webpack loader"],
  ["bump webpack", "chore(deps): bump webpack"],
  ["pool size", "pool size of the connection log"],
  ["connection pool", "size of the log connection pool"],
  ["解码器为什么会挂掉？", "修复解码器崩溃"],
  ["解码器 crash", "修复解码器崩溃"],
])("%s", async (text, first) => expect((await summaries(repo, text))[0]).toBe(first));

test("asked why not, the entry that rejected the option leads those that only name it", async () => {
  const own = tempRepo();
  const rejecting = (option) => ({
    decisions: [{ title: "", rejected_alternatives: [{ option, reason: "it varies" }] }],
  });
  append(
    own,
    line(1, "cut help at 60 columns", rejecting("Terminal width")),
    line(2, "force the terminal width in tests"),
    line(3, "任务存进数据库", rejecting("消息队列")),
    line(4, "修复消息队列"),
    line(5, "odd", { decisions: ["terminal", { rejected_alternatives: "width" }] }),
  );
  for (const [text, first] of [
    ["why not terminal width", "cut help at 60 columns"],
    ["Why didn’t we use the terminal's width?", "cut help at 60 columns"],
    ["terminal width", "force the terminal width in tests"],
    ["为什么不用消息队列", "任务存进数据库"],
    ["消息队列", "修复消息队列"],
  ])
    expect((await summaries(own, text))[0], text).toBe(first);
});

test("an unfinished word counts once, so the entry with both words leads", async () => {
  const [first] = await summaries(repo, { text: "why lightningcss minify", prefix: true });
  expect(first).toBe("support lightningcss to minify styles");
});

test("one word finds its near synonyms only when no entry has it, and never in quotes", async () => {
  expect(await summaries(repo, "remove")).toEqual(["remove the banner"]);
  expect((await summaries(repo, "delete")).sort()).toEqual(["drop the temp dir", "remove the banner"]);
  expect(await summaries(repo, '"delete"')).toEqual([]);
});

test("a mistyped word is corrected, and the page says so", async () => {
  expect(await findEntries(repo.dir, { text: "bannre" })).toMatchObject({
    entries: [{ summary: "remove the banner" }],
    corrections: [{ typed: "bannre", meant: "banner" }],
  });
  expect(await findEntries(repo.dir, { text: "banner" })).not.toHaveProperty("corrections");
  expect(await summaries(repo, '"bannre"')).toEqual([]);
});

test("a synonym is highlighted, to show why the entry was found", () => {
  const marked = highlight("drop the temp dir", "temporary folder", false).filter(({ match }) => match);
  expect(marked.map(({ text }) => text)).toEqual(["temp", "dir"]);
});

test("an old entry with two common words leads thousands that have one", async () => {
  const big = tempRepo();
  const filler = (n) => line(n + 1, `n${n}`, reason(n % 2 ? "apple" : "pear"));
  append(big, line(0, "both", reason("apple pear")), ...Array.from({ length: 10_200 }, (_, n) => filler(n)));
  expect(await summaries(big, { text: "apple pear", limit: 1 })).toEqual(["both"]);
});
