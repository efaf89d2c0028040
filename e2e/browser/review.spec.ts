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

test("an accepted point says what to do next, and once fixed shows the reviewer's ruling", async ({
  page,
  repo,
  show,
}) => {
  const lines = "// A line of a long file.\n".repeat(900);
  initialised(repo).commit("start", { "res.js": lines });
  repo.write({ "res.js": `${lines}send(ms / 1000);\n` });
  const points = [
    { severity: "must-fix", title: "A fraction is sent", detail: "Round it.", location: "res.js:901" },
  ];
  const answers = [{ id: "P1", stance: "accept", reason: "It still divides without rounding." }];
  const rulings = [{ id: "P1", ruling: "agree", reason: "res.js now rounds up." }];
  scriptAgents(repo.sandbox, {
    claude: { answer: JSON.stringify({ answers, position: "Use Math.ceil.", conclusion: "Round up." }) },
    codex: {
      review: [
        { points, summary: "One gap.", verdict: "REQUEST_CHANGES" },
        { points: [], rulings, summary: "res.retryAfter is sound.", verdict: "APPROVE" },
      ].map((reply) => JSON.stringify(reply)),
    },
  });
  repo.whytrail(["review", "start", "review my uncommitted change"]);
  await open(page, await show(), "/debates");
  await rows(page).click();
  await expect(notice(page, "Changes agreed")).toContainText("Make the changes, then continue");
  await expect(page.getByRole("list", { name: "What was reviewed" })).toContainText("res.js (cut to lines");

  repo.write({ "res.js": `${lines}send(Math.ceil(ms / 1000));\n` });
  await button(page, "Continue").click();
  await page.getByLabel("Anything to tell the reviewer").press("Control+Enter");
  await expect(notice(page, "Consensus")).toContainText("res.retryAfter is sound.", { useInnerText: true });
  await expect(page.getByRole("list", { name: "Agreed" })).toHaveText(
    /FixedReviewer: res\.js now rounds up\.$/,
  );
});
