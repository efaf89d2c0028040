import { expect } from "@playwright/test";
import { ClaudeTranscript } from "@whytrail/testing";
import { expectAccessible } from "./axe.ts";
import { button, comeBack, open, test } from "./fixtures.ts";
import { headEntryId, initialised, whytrail } from "./sample.ts";

test("quotes are previewed as they are written, and the commit takes those that were not dropped", async ({
  page,
  repo,
  show,
}) => {
  initialised(repo);
  const dashboard = await show();
  await open(page, dashboard, "/notes");
  await expect(page.getByRole("main")).toContainText("run whytrail conversations on");
  whytrail(repo, "conversations", "on");
  // A passage is quoted only when the edits share its words, as the name of a test does.
  const work = (id: string, file: string, heading: string, reason: string) =>
    new ClaudeTranscript(repo, id).say(`## ${heading}\n\n${reason}`).edit(file, `check("${reason}");\n`);
  work(
    "7d1f3b52-90ac-4e6b-b1c4-83f25c1e09aa",
    "retry.ts",
    "Why",
    "Every worker retried at the same moment after an outage, because the delay between tries had no jitter.",
  );
  work(
    "02c94be1-6f3d-4a17-9c55-1be077d0b3f2",
    "prices.ts",
    "Root cause",
    "Totals were a cent short, because the price was cut off at the fraction and never rounded.",
  );
  await comeBack(page);
  const quotes = page.getByRole("list", { name: "Quotes" }).getByRole("listitem");
  await expect(quotes).toHaveCount(2);
  await expectAccessible(page, "dark", 390);

  await quotes.filter({ hasText: "a cent short" }).getByRole("button", { name: "Drop" }).click();
  await button(page, "Drop for good").click();
  await expect(quotes).toHaveText([/Every worker retried/]);

  repo.git("add", "--all");
  repo.commit("fix: add jitter, round the price");
  await open(page, dashboard, `/entries/${headEntryId(repo)}`);
  await expect(page.getByRole("blockquote")).toHaveText([/Every worker retried/]);
  await expect(page.getByRole("main")).toContainText("From Claude Code conversation 5c1e09aa");
  await expectAccessible(page, "light", 1280);
});
