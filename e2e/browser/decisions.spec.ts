import { expect, type Route } from "@playwright/test";
import { cookieFrom, send } from "./dashboard.ts";
import { button, comeBack, open, rows, searchBox, test } from "./fixtures.ts";

test("filters live in the URL, through a reload and the Back button", async ({ page, sample }) => {
  await open(page, sample);
  await button(page, "Bugs").click();
  await expect(rows(page)).toHaveText([/stop charging twice/]);
  await expect(page).toHaveURL(/\?kind=bugs$/);
  await page.reload();
  await expect(button(page, "Bugs")).toHaveAttribute("aria-pressed", "true");

  await open(page, sample, "/?path=src/jobs");
  await expect(rows(page)).toHaveText(["Keep jobs in Postgres"]);
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(rows(page)).toHaveCount(2);
  await page.goBack();
  await expect(page.getByLabel("File or folder")).toHaveValue("src/jobs");
  await expect(rows(page)).toHaveCount(1);
});

test("typing is not disturbed by results that arrive late", async ({ page, sample }) => {
  await open(page, sample);
  await page.route(/_rsc=/, (route) => setTimeout(() => route.continue().catch(() => {}), 250));
  await searchBox(page).pressSequentially("idempot", { delay: 150 });
  await expect(page).toHaveURL(/\?q=idempot$/);
  await expect(searchBox(page)).toHaveValue("idempot");
  await expect(searchBox(page)).toBeFocused();
  await expect(page.locator("mark").first()).toHaveText(/^idempot/);
});

test("pages hold every entry once, and a bar of the chart narrows to its dates", async ({ page, sample }) => {
  await open(page, sample, "/?kind=all");
  const first = await rows(page).allTextContents();
  await page.getByRole("link", { name: "Next" }).click();
  await expect(page.getByText("31–38 of 38")).toBeVisible();
  expect(new Set([...first, ...(await rows(page).allTextContents())]).size).toBe(38);

  await open(page, sample, "/?page=99&type=docs");
  await expect(page).toHaveURL(/\?type=docs&page=2$/);
  await page.locator("figure a").first().click();
  await expect(rows(page)).toHaveText(["docs: chapter 0"]);
  await rows(page).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("docs: chapter 0");
});

test("a search with no result, a wrong filter and an unknown entry each say so", async ({
  page,
  sample,
  complaints,
}) => {
  await open(page, sample, `/?q=${encodeURIComponent('zeppelin" OR (*')}`);
  await expect(page.getByText("No entries match")).toBeVisible();
  await page.getByRole("link", { name: "Show everything" }).click();
  await expect(searchBox(page)).toHaveValue("");

  await open(page, sample, "/?since=soon");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("is not a date");

  expect((await page.goto(`${sample.origin}/entries/..%2F..%2Fconfig`))?.status()).toBe(404);
  await expect(page.getByText("There is nothing at this address")).toBeVisible();
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("a page whose dashboard has stopped says so, and recovers when it is back", async ({
  page,
  serve,
  complaints,
}) => {
  const dashboard = await serve();
  await open(page, dashboard);
  await dashboard.stop();
  await comeBack(page);
  await expect(page.getByText("To reconnect, run whytrail dashboard")).toBeVisible();
  await serve(["--no-open", "--port", String(dashboard.port)]);
  await comeBack(page);
  await expect(page.getByText("To reconnect")).toBeHidden();
  expect(complaints.splice(0).filter((text) => !text.includes("net::ERR_"))).toEqual([]);
});

test("a mistyped word is corrected, and the page says so", async ({ page, sample }) => {
  await open(page, sample, "/?q=postgers+backup");
  await expect(page.getByText("No entry has “postgers”")).toBeVisible();
  await expect(page.locator("mark", { hasText: "Postgres" })).toBeVisible();
});

test("entries that landed in one commit stand together, under its pull request", async ({
  page,
  repo,
  show,
}) => {
  repo.git("remote", "add", "origin", "https://github.com/acme/shop.git");
  const line = (id: string, day: number) =>
    `${JSON.stringify({ id, date: `2024-01-0${day}`, summary: id })}\n`;
  repo.commit("Add the ledger (#6)", { ".context/history/a.jsonl": line("ledger", 2) });
  repo.commit("Support CSV (#7)", { ".context/history/b.jsonl": line("reader", 1) + line("writer", 3) });

  await open(page, await show(), "/?kind=all");
  await expect(rows(page)).toHaveText(["writer", "reader", "ledger"]);
  const group = page.getByRole("list", { name: "2 entries from one commit" });
  await expect(group.getByRole("listitem")).toHaveText([/^writer/, /^reader.*Jan 1, 2024/]);
  const pulls = page.getByRole("link", { name: "Pull request" });
  await expect(pulls).toHaveText(["#7", "#6"]);
  await expect(pulls.first()).toHaveAttribute("href", "https://github.com/acme/shop/pull/7");
  // The row's own link is stretched across it, and must not cover this one.
  await pulls.last().click({ trial: true });
});

test("a page that is slow to answer shows progress, and an unknown run or workflow gets 404", async ({
  page,
  sample,
}) => {
  await open(page, sample, "/notes");
  const held = new Promise<Route>((hold) => page.route(/_rsc=/, hold, { times: 1 }));
  await page.getByRole("link", { name: "Debates" }).click();
  await expect(page.getByRole("progressbar")).toBeAttached();
  await (await held).continue();
  await expect(page.getByRole("progressbar")).not.toBeAttached();

  const cookie = await cookieFrom(sample.link);
  for (const path of ["/debates/debate-00000000", "/debates/x", "/debug/debug-00000000", "/workflows/x"]) {
    expect((await send(sample.port, path, { cookie })).status, path).toBe(404);
  }
});

test("an entry leads back to the search, or the file, that it was opened from", async ({ page, sample }) => {
  await open(page, sample);
  await searchBox(page).fill("backup");
  await expect(page).toHaveURL(/\?q=backup$/);
  for (const goBack of [
    () => page.goBack(),
    () => page.getByRole("main").getByRole("link", { name: "Decisions", exact: true }).click(),
  ]) {
    await rows(page).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("feat(jobs): add a queue");
    await goBack();
    await expect(searchBox(page)).toHaveValue("backup");
    await expect(rows(page)).toHaveCount(1);
  }

  await open(page, sample, "/files?path=src/jobs&view=decisions");
  await rows(page).click();
  await page.getByRole("main").getByRole("link", { name: "Files", exact: true }).click();
  await expect(page).toHaveURL(/\/files\?path=src.*jobs&view=decisions$/);
});

test("a date keeps the entries under its heading, an author is one person, and a wrong path matches nothing", async ({
  page,
  repo,
  serve,
}) => {
  // In Tokyo, the first two are on March 3 and the last is on March 2.
  for (const [name, date] of [
    ["Dan", "2024-03-02T20:00:00-08:00"],
    ["Jordan", "2024-03-03T12:00:00+09:00"],
    ["Ida", "2024-03-03T01:00:00+13:00"],
  ].toReversed()) {
    const files = Array.from({ length: 300 }, (_, at) => [`src/${name}${at}.ts`, ""]);
    repo.write(Object.fromEntries(name === "Ida" ? files : files.slice(0, 1)));
    repo.git("add", "--all");
    repo.git("commit", "-m", `feat: by ${name}`, `--author=${name} <${name}@example.com>`, `--date=${date}`);
  }
  const dashboard = await serve(undefined, { TZ: "Asia/Tokyo" });
  await open(page, dashboard, "/?since=2024-03-03&until=2024-03-03");
  await expect(rows(page)).toHaveText(["feat: by Dan", "feat: by Jordan"]);
  await expect(page.getByRole("heading", { level: 2, name: "2024" })).toHaveText(["Mar 3, 2024"]);
  await page.getByLabel("Author").selectOption("Dan");
  await expect(rows(page)).toHaveText(["feat: by Dan"]);

  await open(page, dashboard, "/?author=orda");
  await expect(rows(page)).toHaveText(["feat: by Jordan"]);
  await open(page, dashboard, "/?path=src/Ida299.ts");
  await expect(rows(page)).toHaveText(["feat: by Ida"]);
  await page.getByLabel("File or folder").fill("src/nowhere.ts");
  await expect(page.getByText("No entries match")).toBeVisible();
});
