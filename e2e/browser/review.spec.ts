import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { scriptAgents } from "@whytrail/testing";
import { expectAccessible } from "./axe.ts";
import { button, notice, open, rows, test } from "./fixtures.ts";
import { initialised } from "./sample.ts";

test("a review with a must-fix in the tree is not approved, and a failed Continue loses nothing", async ({
  page,
  repo,
  show,
}) => {
  initialised(repo).write({ "queue.js": "takeJob();\n" });
  const points = [{ severity: "must-fix", title: "Two workers take one job", detail: "There is no lock." }];
  const answers = [{ id: "P1", stance: "accept", reason: "Lock the row." }];
  scriptAgents(repo.sandbox, {
    claude: {
      answer: JSON.stringify({ answers, position: "Add SKIP LOCKED.", conclusion: "It needs a lock." }),
    },
    codex: {
      review: [
        { points, summary: "One gap.", verdict: "REQUEST_CHANGES" },
        { points: [], summary: "Sound, once it locks.", verdict: "APPROVE" },
        { blocked: "I cannot read the diff." },
      ].map((reply) => JSON.stringify(reply)),
    },
  });
  repo.whytrail(["review", "start", "review my changes", "--rounds", "2"]);
  await open(page, await show(), "/debates");
  await expect(rows(page)).toContainText("Changes agreed");
  await page.getByRole("link", { name: /review my changes/ }).click();
  await expect(page.getByRole("list", { name: "What was reviewed" })).toContainText("queue.js");

  await button(page, "Continue").click();
  await page.getByLabel("Anything to tell the reviewer").fill("It must run offline.");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByText("The reviewer could not do its work")).toBeVisible();
  await expect(notice(page, "Changes agreed")).toContainText("P1 must still be fixed");
  await expect(page.getByText("You: It must run offline.")).toBeVisible();
  await expectAccessible(page, "dark", 390);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("changes.md");
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    /changes agreed.*Add SKIP LOCKED.*It must run offline/s,
  );
});
