import { randomBytes } from "node:crypto";
import { expect } from "@playwright/test";
import { comeBack, open, rows, test } from "./fixtures.ts";
import { headEntryId, initialised, whytrail } from "./sample.ts";

test("notes are added redacted, and removed; an entry that could not be sealed is listed", async ({
  page,
  repo,
  show,
}) => {
  const secret = ["ghp", randomBytes(18).toString("hex")].join("_");
  initialised(repo);
  await open(page, await show(), "/notes");
  const notes = page.getByRole("list", { name: "Notes" });
  const add = page.getByRole("button", { name: "Add note" });
  await add.click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The note is empty");

  await page.getByLabel("Note", { exact: true }).fill(`Pin the runner, because ${secret} expired`);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(notes).toContainText("[REDACTED] expired");
  await expect(page.getByLabel("Note", { exact: true })).toHaveValue("");
  expect(repo.read(".context/current/branches/main/session.log")).not.toContain(secret);

  await page.getByRole("button", { name: "Decision", exact: true }).click();
  await page.getByLabel("What was decided").fill("Ship on Tuesdays");
  await page.getByLabel("Rejected options").fill("Fridays | nobody is in on Saturday");
  await add.click();
  await expect(notes).toContainText("Fridays — nobody is in on Saturday");

  await notes.getByRole("button", { name: "Remove" }).last().click();
  await notes.getByRole("button", { name: "Remove for good" }).click();
  await expect(notes).not.toContainText("Pin the runner");
  expect(whytrail(repo, "show")).toContain("Ship on Tuesdays");
  expect(whytrail(repo, "show")).not.toContain("Pin the runner");

  repo.git("config", "whytrail.seal", "false");
  repo.commit("ci: release weekly", { "release.txt": "Tuesday\n" });
  await comeBack(page);
  await expect(page.getByText("No notes on this branch")).toBeVisible();
  await rows(page).filter({ hasText: "ci: release weekly" }).click();
  await expect(page.getByText("Pending", { exact: true })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("Ship on Tuesdays");
});

test("superseding counts at once on a clean tree, and links the two entries", async ({
  page,
  repo,
  show,
}) => {
  whytrail(initialised(repo), "log", "--decision", "Poll for jobs", "--reason", "It is simple");
  repo.commit("feat: run jobs", { "jobs.ts": "poll();\n" });
  await open(page, await show(), `/entries/${headEntryId(repo)}`);

  await page.getByRole("button", { name: "Supersede" }).click();
  await page.keyboard.type("Listen for jobs");
  await page.getByLabel("Why").fill("Polling adds a second of delay");
  await page.getByRole("button", { name: "Replace the decision" }).click();
  await expect(page.getByText("Superseded by Listen for jobs")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();

  const section = (name: string) =>
    page.locator("section", { has: page.getByRole("heading", { name, exact: true }) });
  await section("Replaced by").getByRole("link", { name: "Listen for jobs" }).click();
  await expect(section("Supersedes").getByRole("link")).toContainText(/Poll for jobs.*Superseded/);
});

test("an entry lists what it squashed, and what reverted it", async ({ page, repo, show }) => {
  initialised(repo).commit("feat: read CSV", { "read.ts": "read();\n" });
  repo.commit("feat: write CSV", { "write.ts": "write();\n" });
  repo.git("reset", "--soft", "HEAD~2");
  const squash = repo.commit("feat: support CSV");
  const id = headEntryId(repo);
  repo.git("rm", "read.ts", "write.ts");
  repo.commit(`Revert "feat: support CSV"\n\nThis reverts commit ${squash}.`);

  await open(page, await show(), `/entries/${id}`);
  const links = (name: string) =>
    page.locator("section", { has: page.getByRole("heading", { name }) }).getByRole("link");
  await expect(links("Squashed from")).toHaveCount(2);
  await links("Replaced by").click();
  await expect(links("Reverts").filter({ hasText: "support CSV" })).toContainText("Reverted");
});

test("a note whose work is gone is stranded, and can be attached to a commit or removed", async ({
  page,
  repo,
  show,
}) => {
  initialised(repo).commit("feat: cache prices", { "cache.ts": "cache();\n" });
  const id = headEntryId(repo);
  repo.commit("docs: describe the cache", { "cache.md": "Prices are cached.\n" });
  repo.git("switch", "-c", "spike");
  whytrail(repo, "log", "Try Redis, because it is shared");
  repo.git("switch", "main");
  repo.git("branch", "-D", "spike");
  repo.write({ "cache.ts": "cacheForever();\n" });
  whytrail(repo, "log", "Expire the cache, because prices go stale");
  await open(page, await show(), "/notes");
  const stranded = page.getByRole("list", { name: "Stranded" });
  await expect(stranded).toContainText("its branch spike is gone");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("Expire the cache");

  repo.git("restore", "cache.ts");
  await comeBack(page);
  await expect(stranded).toContainText("the changes that it was written about are gone");
  await stranded.getByRole("button", { name: "Attach" }).first().click();
  await page.getByLabel("Or any other").fill("nowhere");
  await page.getByRole("button", { name: "Attach note" }).click();
  await expect(page.getByRole("dialog")).toContainText('"nowhere" is not a commit');
  await page.getByLabel("Or any other").clear();
  await page.getByLabel("A recent commit").selectOption({ index: 1 });
  await page.getByRole("button", { name: "Attach note" }).click();
  await expect(stranded).not.toContainText("Expire the cache");

  await stranded.getByRole("button", { name: "Remove" }).click();
  await stranded.getByRole("button", { name: "Remove for good" }).click();
  await expect(stranded).toBeHidden();
  await page.goto(new URL(`/entries/${id}`, page.url()).href);
  await expect(page.getByRole("main")).toContainText("prices go stale");
});
