import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { button, comeBack, notice, open, searchBox, test } from "./fixtures.ts";
import { initialised, whytrail } from "./sample.ts";

const manifest = (...names: string[]) =>
  `${JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, "^5.0.0"])) }, null, 2)}\n`;

test("a conflict appears live, is dismissed and brought back, and ends in a supersession", async ({
  page,
  repo,
  show,
}) => {
  const note = (decision: string, reason: string, rejected: string) =>
    whytrail(repo, "log", "--decision", decision, "--reason", reason, "--rejected", rejected);
  initialised(repo);
  note("Keep jobs in Postgres", "One backup covers both", "Redis | a second store to run");
  note("Format dates with Intl", "It is built in", "moment | 70 KB in every bundle");
  repo.commit("feat: add a queue", { "package.json": manifest("pg"), "jobs/queue.js": "poll();\n" });
  const main = page.getByRole("main");
  const listed = (name: string) => page.getByRole("list", { name }).getByRole("listitem");
  const goTo = (name: string) => page.getByRole("navigation").getByRole("link", { name }).click();
  await open(page, await show(), "/in-force?path=jobs");
  await expect(main).toContainText("Rejected: Redis — a second store to run");

  writeFileSync(join(repo.dir, "package.json"), manifest("redis", "pg"));
  await comeBack(page);
  await page.getByRole("link", { name: "1 conflict in your uncommitted work" }).click();
  await expect(listed("Conflicts")).toHaveText([
    /Keep jobs in Postgres.*One backup.*package\.json:3.*a second store.*"redis"/,
  ]);

  await button(page, "Not a conflict").dblclick();
  await expect(main).toContainText("No conflicts were found");
  await expect(listed("Dismissed")).toHaveText([/Keep jobs in Postgres/]);
  await button(page, "Undo").click();
  await expect(listed("Conflicts")).toHaveCount(1);
  await expectAccessible(page, "dark", 390);

  await button(page, "Supersede").click();
  await page.getByLabel("What is decided instead").fill("Keep jobs in Redis");
  await page.getByLabel("Why").fill("Polling locked the table");
  await button(page, "Replace the decision").dblclick();
  await expect(main).toContainText("No conflicts were found");
  expect(repo.whytrail(["check"]).status).toBe(0);

  // The other decision of that entry still stands, until a commit goes against it.
  repo.commit("feat: move the queue", { "package.json": manifest("moment", "redis", "pg") });
  await goTo("Decisions");
  await expect(main).toContainText("“Keep jobs in Postgres” was superseded by Keep jobs in Redis");
  await page.getByLabel("Status").selectOption("needs-review");
  await expect(main.getByRole("heading", { level: 3 })).toHaveText(["Format dates with Intl"]);
  await expect(main).toContainText(/Needs review: .*moment/);
  await expectAccessible(page, "light", 1280);
  await button(page, "Retire").click();
  await expect(main).toContainText("No entries match");
  await searchBox(page).fill("why are dates formatted with Intl?");
  await page.getByRole("link", { name: "Search without filters" }).click();
  await expect(notice(page, "Best match")).toContainText(/Retired.*It is built in.*nothing took its place/);
  await page.getByRole("link", { name: "Format dates with Intl" }).click();
  await button(page, "Put back in force").click();
  await expect(button(page, "Retire")).toBeVisible();
  await goTo("Decisions");
  await page.getByLabel("Status").selectOption("needs-review");
  await button(page, "Still holds").click();
  await expect(main).toContainText("No entries match");

  await goTo("In force");
  const standing = main.getByRole("heading", { level: 3 });
  await expect(main).not.toContainText("Rejected: Redis");
  await expect
    .poll(async () => (await standing.allTextContents()).sort())
    .toEqual(["Format dates with Intl", "Keep jobs in Redis"]);
  await expectAccessible(page, "light", 1280);
});
