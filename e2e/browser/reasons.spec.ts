import { expect } from "@playwright/test";
import { scriptAgents } from "@whytrail/testing";
import { expectAccessible } from "./axe.ts";
import { button, notice, open, rows, searchBox, test } from "./fixtures.ts";
import { initialised } from "./sample.ts";

test("it opens on decisions, a search covers everything, and all commits fold their chores", async ({
  page,
  repo,
  show,
}) => {
  repo.commit("feat: cache pages\n\nUse a disk cache because memory is short.", { "cache.ts": "" });
  for (const name of ["qs", "zod", "pg"]) repo.commit(`chore: bump ${name}`, { [`${name}.txt`]: "" });
  repo.commit("feat: add exports", { "export.ts": "" });
  await open(page, await show());
  await expect(rows(page)).toHaveText([/cache/]);
  await expect(page.getByText("1 of 2 fixes and features has a reason")).toBeVisible();
  await searchBox(page).fill("zod");
  await expect(rows(page)).toHaveText(["chore: bump zod"]);
  await searchBox(page).clear();
  await expect(rows(page)).toHaveText([/cache/]);

  await button(page, "All commits").click();
  const visible = rows(page).filter({ visible: true });
  await expect(visible).toHaveText(["feat: add exports", /^3 bumps and chores/, /cache/]);
  for (const key of "jjj") await page.keyboard.press(key);
  await expect(visible.last()).toBeFocused();
  for (const key of ["k", "Enter", "j", "j"]) await page.keyboard.press(key);
  await expect(page.getByRole("link", { name: "chore: bump zod" })).toBeFocused();
  await expectAccessible(page, "dark", 390);
});

test("a reason names its place and links to its file, and facts stand below the decisions", async ({
  page,
  repo,
  show,
}) => {
  const decisions = [
    { title: "Add dependency pg", source: "diff" },
    {
      title: "Close idle sockets",
      rationale: "The proxy drops them",
      source: "comment",
      quoted_from: { place: "changelog", path: "CHANGES.rst", line: 1 },
    },
  ];
  repo.commit("keep history", {
    "CHANGES.rst": "Idle sockets are closed.\n",
    ".context/history/a.jsonl": `${JSON.stringify({ id: "pool", date: "2024-01-02", summary: "Pool", decisions })}\n`,
  });
  await open(page, await show());
  await expect(page.getByRole("listitem").filter({ hasText: "The proxy drops" })).toContainText(
    "Changelog in",
  );
  await page.getByRole("link", { name: "CHANGES.rst" }).click({ trial: true });
  await page.getByRole("link", { name: "Pool" }).click();
  await expect(page.locator("main section:has(> div > h2)")).toContainText([
    /^Decisions.*Close idle sockets.*Changelog.*Quoted from.*CHANGES.rst, line 1/,
    /^Facts.*Add dependency pg/,
  ]);
  await page.getByRole("link", { name: "CHANGES.rst" }).first().click();
  await expect(page).toHaveURL(/\/files\?path=CHANGES.rst$/);
});

test("a commit with no reason gets one from a person, or a marked one from an agent", async ({
  page,
  repo,
  show,
}) => {
  const [told, guessed] = ["queue", "cache"].map((name) =>
    repo.commit(`feat: add a ${name}`, { [name]: "x\n" }),
  );
  await open(page, await show(), `/entries/${told}`);
  await expect(notice(page, "No reason")).toContainText("After whytrail init");

  const guess = { decisions: [{ title: "Cache in memory", rationale: "Reads outnumber writes" }], bugs: [] };
  const agents = scriptAgents(initialised(repo).sandbox, {
    claude: { enrich: [{ stderr: "out of credit", exit: 1 }, JSON.stringify(guess)] },
  });
  const dashboard = await show();
  await open(page, dashboard, `/entries/${told}`);
  await button(page, "Add a reason").click();
  await page.getByLabel("Why").fill("Mail was lost on restart");
  await button(page, "Add the reason").click();
  await expect(notice(page, "No reason")).toBeHidden();
  await expect(page.getByRole("main")).toContainText(/Note.*Mail was lost on restart/);

  await open(page, dashboard, `/entries/${guessed}`);
  await button(page, "Infer with an agent").click();
  expect(agents.calls()).toEqual([]);
  await button(page, "Ask the agent").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("out of credit");
  await button(page, "Ask the agent").click();
  await expect(page.getByRole("main")).toContainText(/Inferred by a model.*Reads outnumber writes/);

  await open(page, dashboard);
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([
    new RegExp(`Cache in memory.*Inferred by a model.*${guessed.slice(0, 7)}`),
    new RegExp(`Mail was lost.*Note.*${told.slice(0, 7)}`),
  ]);
});
