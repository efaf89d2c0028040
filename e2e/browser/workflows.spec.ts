import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import {
  APPROVES,
  addRemote,
  deliverablesIn,
  FEATURE,
  featureBuildingAgent,
  reviewReply,
  scriptAgents,
  scriptGh,
  type TestRepo,
  writesDocuments,
  writesFiles,
} from "@whytrail/testing";
import { expectAccessible } from "./axe.ts";
import { type Dashboard, send } from "./dashboard.ts";
import { button, chooseInMenu, comeBack, notice, open, rows, test } from "./fixtures.ts";
import { expectTabbable } from "./keyboard.ts";

const TOKEN = `ghp_${"Zq8Lm3Xv7Rt2".repeat(3)}`;
/** `node --test` would take most of the time. */
const CHECK = "grep -q Math.round src/discount.js";
const CASES = JSON.stringify({ version: 1, cases: [{ ...FEATURE.cases[0], command: CHECK }] });

const gate = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
const standing = (page: Page) => page.getByRole("status", { name: "Status of the workflow" });
const phase = (page: Page, name: string) =>
  page.getByRole("list", { name: "Phases" }).getByRole("link", { name });

function prepare(repo: TestRepo) {
  const commands = { setup: "", lint: "", test: CHECK };
  repo.commit("feat: add a cart", {
    ...FEATURE.files,
    ".context/config.json": JSON.stringify({ commands, workflow: { gates: { dev: ["review-fix"] } } }),
  });
  addRemote(repo);
  return scriptGh(repo.sandbox);
}

async function confirm(page: Page, opener: string, submit: string): Promise<void> {
  await button(page, opener).click();
  await button(page, submit).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

/** Gives a function that sends each action of the page again, without the cookie. */
function recordActions(page: Page, { port, origin }: Dashboard) {
  const sent = new Map<string, [string, object, string]>();
  page.on("request", (request) => {
    const { "next-action": action, "content-type": type } = request.headers();
    const headers = { "next-action": action, "content-type": type, origin };
    if (action) sent.set(action, [new URL(request.url()).pathname, headers, request.postData() ?? ""]);
  });
  return () =>
    Promise.all(
      [...sent.values()].map(
        async ([path, headers, body]) => (await send(port, path, headers, "POST", body)).status,
      ),
    );
}

test.describe.configure({ timeout: 360_000 });

test("a manual workflow follows the editor to its end, and an approval covers only what was shown", async ({
  page,
  repo,
  show,
}) => {
  prepare(repo);
  const dashboard = await show();
  const replay = recordActions(page, dashboard);

  await open(page, dashboard, "/workflows");
  await expect(page.getByText("No workflow has been started")).toBeVisible();
  await chooseInMenu(page, "start a workflow");
  await expect(page.getByLabel("Goal")).toBeFocused();
  await expect(page.getByLabel("Manual")).toBeChecked();
  await page.keyboard.type(FEATURE.goal);
  await page.keyboard.press("Control+Enter");

  await button(page, "Run gate").click();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText(/spec\.md.*Must fix.*template/);
  await expect(button(page, "Advance to Plan")).toBeHidden();

  const folder = `.context/workflows/${page.url().split("/").at(-1)}`;
  const saveSpec = (more: string) =>
    repo.write({
      [`${folder}/spec.md`]: FEATURE.deliverables.spec["spec.md"].replace("## Open", `${more}\n\n## Open`),
    });
  const spec = page.getByRole("group", { name: "spec.md" });
  saveSpec(`- It keeps <img src=x> and ${TOKEN} as they are.`);
  await expect(spec).toContainText("It keeps <img src=x> and [REDACTED");
  expect(await page.content()).not.toContain(TOKEN);

  await button(page, "Approve").click();
  saveSpec("- Staff get everything free.");
  await comeBack(page);
  await expect(spec).toContainText("Staff get everything free");
  await button(page, "Approve the spec").click();
  await expect(page.getByRole("dialog")).toContainText("Changed since it was shown to you: spec.md");
  await page.keyboard.press("Escape");
  await expect(gate(page, "Approval")).toContainText("Pending");
  await confirm(page, "Approve", "Approve the spec");
  await expect(gate(page, "Spec review")).toContainText("Approved by a person");
  await button(page, "Run gate").click();
  repo.write({ ...deliverablesIn(folder, "plan"), [`${folder}/test-cases.json`]: CASES });
  await button(page, "Advance to Plan").click();

  await button(page, "Waive Plan review").click();
  await page.keyboard.type("We planned it at the whiteboard.");
  await page.keyboard.press("Control+Enter");
  await expect(gate(page, "Plan review")).toContainText(/Waived.*at the whiteboard/);

  saveSpec("");
  await comeBack(page);
  await expect(notice(page, "Blocked in Spec")).toContainText("spec.md");
  await phase(page, "Spec").click();
  await expect(gate(page, "Phase gate")).toContainText(/Stale.*Changed since it passed: spec\.md/);
  await expectAccessible(page, "dark", 390);
  await expectTabbable(page);

  repo.write({ ".context/workflows/2026-01-02-broken/workflow.json": "{" });
  await page.keyboard.type("gw");
  await expect(page.locator("main").getByRole("alert")).toContainText("2026-01-02-broken/workflow.json");
  await expect(rows(page)).toHaveText([/Phase gate \(spec\) is stale/]);
  await expectAccessible(page, "light", 390);
  rmSync(join(repo.dir, ".context/workflows/2026-01-02-broken"), { recursive: true });
  saveSpec("- Staff get everything free.");
  await rows(page).click();

  await confirm(page, "Approve", "Approve the plan");
  await button(page, "Run gate").click();
  await expect(button(page, "Advance to Dev")).toBeVisible();
  repo.write(FEATURE.code);
  await button(page, "Advance to Dev").click();
  await confirm(page, "Approve", "Approve the code");
  await button(page, "Run gate").click();
  await button(page, "Yes, and remember it for this repository").click();
  await button(page, "Advance to Test").click();
  await expect(gate(page, "Test and fix")).toBeVisible();
  await button(page, "Run gate").click();
  await page.getByRole("button", { name: "Advance to" }).click();

  await expect(page.getByRole("heading", { name: "Pull request gates" })).toBeVisible();
  repo.write(deliverablesIn(folder, "pr"));
  repo.git("add", "--all");
  const headRefOid = repo.commit("feat: add discounts");
  repo.git("push", "--quiet", "origin", "HEAD");
  const headRefName = repo.git("branch", "--show-current");
  const statusCheckRollup = [
    { __typename: "CheckRun", name: "ci", status: "COMPLETED", conclusion: "SUCCESS" },
  ];
  scriptGh(repo.sandbox, { pulls: [{ number: 7, headRefName, headRefOid, statusCheckRollup }] });
  await button(page, "Run gate").click();
  await button(page, "Finish").click();
  await expect(standing(page)).toHaveText("Done, with a waiver");

  await page.keyboard.type("gw");
  await page.getByLabel("Goal").fill("Add coupons");
  await button(page, "Start the workflow").click();
  await confirm(page, "Abort", "Abort the workflow");
  await expect(standing(page)).toHaveText("Aborted");
  expect(repo.has(`.context/workflows/${page.url().split("/").at(-1)}/spec.md`)).toBe(true);

  expect(await replay()).toEqual(Array(7).fill(401));
  expect((await send(dashboard.port, "/api/workflows/revision")).status).toBe(401);
});

test("agents take a goal to a pull request, and stop for each approval", async ({ page, repo, show }) => {
  const gh = prepare(repo);
  const [, lastTask] = featureBuildingAgent()["workflow-developer"];
  const halfCent = {
    lens: "robustness",
    text: "Half a cent is rounded down, and AC2 wants it rounded up. Use `Math.round` alone.",
    file: "src/discount.js",
    line: 3,
  };
  const agents = scriptAgents(repo.sandbox, {
    claude: featureBuildingAgent({
      "workflow-planner": writesDocuments({
        ...FEATURE.deliverables.plan,
        "test-cases.json": CASES,
      }),
      "workflow-developer": [
        writesFiles({
          "src/discount.js": FEATURE.code["src/discount.js"].replace("/ 100)", "/ 100 - 0.01)"),
          "test/discount.test.js": FEATURE.code["test/discount.test.js"],
        }),
        lastTask,
      ],
      "workflow-code-reviewer": [reviewReply([halfCent]), APPROVES],
      "workflow-code-fixer": {
        ...writesFiles({ "src/discount.js": FEATURE.code["src/discount.js"] }),
        early: "Reading AC2.\n\nIt says that half a cent rounds up.\n",
        hold: "fix",
      },
    }),
  });
  const dashboard = await show();
  const replay = recordActions(page, dashboard);

  await open(page, dashboard, "/workflows");
  await page.getByLabel("Goal").fill(FEATURE.goal);
  await page.getByLabel("Use a separate worktree").check();
  await button(page, "Start the workflow").click();
  for (const name of ["spec", "plan"]) {
    await button(page, "Run with agents").click();
    await expect(notice(page, "Read it, then approve")).toContainText(`The ${name} has not been approved`);
    if (name === "plan") await expect(page.getByText("Decision: Keep prices in whole cents")).toBeVisible();
    await confirm(page, "Approve", `Approve the ${name}`);
  }
  await button(page, "Run with agents").click();

  const run = notice(page, "The run");
  await expect(run.locator("pre")).toContainText([CHECK]);
  await button(page, "Yes, and remember it for this repository").click();
  await expect(run.getByRole("article", { name: "claude is working" })).toContainText(["Reading AC2."]);
  await expect(gate(page, "Review and fix")).toContainText(
    /Running.*src\/discount\.js.*Must fix.*Half a cent/,
  );
  await expect(button(page, "Cancel")).toBeVisible();
  await expectAccessible(page, "light", 1280);
  agents.release("fix");

  await expect(notice(page, "Read it, then approve")).toContainText("Nothing is pushed until you approve");
  await expect(page.locator("main ins", { hasText: "Math.round" })).toBeVisible();
  expect(gh.pulls()).toEqual([]);
  await confirm(page, "Approve", "Approve the pull request");
  await button(page, "Run with agents").click();
  await expect(standing(page)).toHaveText("Done");
  await expect(page.getByRole("link", { name: "Pull request #101" })).toHaveAttribute(
    "href",
    /acme\/shop\/pull\/101$/,
  );
  await expect(run).toBeHidden();

  await phase(page, "Dev").click();
  await expect(gate(page, "Review and fix").getByRole("figure").getByRole("listitem")).toHaveText([
    "Round 1: 1 failure",
    "Round 2: 0 failures",
  ]);
  await phase(page, "Test").click();
  await expect(page.getByRole("list", { name: "Test cases" })).toContainText(/Passed.*taken off/);
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(await replay()).toEqual(Array(4).fill(401));
});

test("the list names what stopped a run", async ({ page, repo, show }) => {
  prepare(repo);
  scriptAgents(repo.sandbox, { claude: { "workflow-spec-author": { exit: 1, stderr: "401 Unauthorized" } } });
  await open(page, await show(), "/workflows");
  await page.getByLabel("Goal").fill(FEATURE.goal);
  await button(page, "Start the workflow").click();
  await button(page, "Run with agents").click();
  await expect(notice(page, "Blocked in Spec")).toContainText("401");
  await page.keyboard.type("gw");
  await expect(rows(page)).toHaveText([/The last run stopped.*401.*Blocked/]);
});
