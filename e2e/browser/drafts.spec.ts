import { expect } from "@playwright/test";
import { scriptAgents } from "@whytrail/testing";
import { button, comeBack, open, test } from "./fixtures.ts";
import { headEntryId, initialised, whytrail } from "./sample.ts";

test("adding a note empties only the fields that were sent, in this tab of the form or of the browser", async ({
  page,
  repo,
  show,
}) => {
  initialised(repo);
  await open(page, await show(), "/notes");
  const [note, notes] = [page.getByLabel("Note", { exact: true }), page.getByRole("list", { name: "Notes" })];
  await note.fill("Half a thought");
  await button(page, "Bug").click();
  await page.getByLabel("Symptom").fill("Mail is sent twice");
  await button(page, "Add note").click();
  await expect(notes).toContainText("Mail is sent twice");
  await expect(page.getByLabel("Symptom")).toHaveValue("");
  await button(page, "Free text").click();
  await expect(note).toHaveValue("Half a thought");

  whytrail(repo, "log", "Poll, because it is simple");
  await comeBack(page);
  await expect(notes).toContainText("it is simple");
  await expect(note).toHaveValue("Half a thought");
  await page.reload();
  await expect(note).toHaveValue("Half a thought");
  await expect(page.getByLabel("Symptom")).toHaveValue("");
});

test("each page's form keeps its text, its tab and its ticks through Back and Forward", async ({
  page,
  repo,
  show,
}) => {
  scriptAgents(initialised(repo).sandbox, { claude: {} });
  await open(page, await show(), "/files");
  const forms = [
    { name: "Notes", tab: "Decision", field: "What was decided" },
    { name: "Debates", tab: "Review", field: "What to review" },
    { name: "Debug", field: "What is wrong" },
    { name: "Workflows", field: "Goal" },
  ];
  for (const { name, tab, field } of forms) {
    await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
    if (tab) await button(page, tab).click();
    await page.getByLabel(field).fill(`Typed on ${name}`);
  }
  await page.getByLabel("Use a separate worktree").check();
  for (const { name, field } of forms.toReversed().slice(1)) {
    await page.goBack();
    await expect(page.getByLabel(field)).toBeVisible();
    await expect(page.getByLabel(field)).toHaveValue(`Typed on ${name}`);
  }
  await page.evaluate(() => history.go(3));
  await expect(page.getByLabel("Goal")).toHaveValue("Typed on Workflows");
  await expect(page.getByLabel("Use a separate worktree")).toBeChecked();
});

test("a dialog keeps its text through a press outside and Escape, for its own entry only", async ({
  page,
  sample,
}) => {
  await open(page, sample, `/entries/${headEntryId(sample.repo)}`);
  const [dialog, why] = [page.getByRole("dialog"), page.getByLabel("Why")];
  await button(page, "Supersede").dblclick();
  await expect(dialog).toBeVisible();
  await page.mouse.click(5, 5);
  await expect(dialog).toBeHidden();

  await button(page, "Supersede").click();
  await why.fill("Keys expire");
  await page.mouse.click(5, 5);
  await expect(why).toHaveValue("Keys expire");
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();
  await button(page, "Supersede").click();
  await expect(why).toHaveValue("Keys expire");

  await open(page, sample, `/entries/${sample.repo.git("rev-parse", "HEAD~1")}`);
  await button(page, "Supersede").click();
  await expect(why).toHaveValue("");
});

test("a double click confirms nothing, even where its second half lands on the confirmation", async ({
  page,
  repo,
  show,
}) => {
  whytrail(initialised(repo), "log", "Poll, because it is simple");
  await open(page, await show(), "/notes");
  const sent: string[] = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));
  await button(page, "Remove").dblclick();
  await button(page, "Remove for good").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, "Back").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(sent).toEqual([]);
  expect(whytrail(repo, "show")).toContain("it is simple");
});
