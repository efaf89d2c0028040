import { expect } from "@playwright/test";
import { bugFixingAgent, NODE_BUG, replyWith, scriptAgents } from "@whytrail/testing";
import { expectAccessible } from "./axe.ts";
import { send } from "./dashboard.ts";
import { button, chooseInMenu, notice, open, rows, test } from "./fixtures.ts";
import { expectTabbable } from "./keyboard.ts";

test("a bug is fixed in a worktree, and looks fixed only once its test has passed", async ({
  page,
  repo,
  show,
}) => {
  const { files, source, fixedSource, replies } = NODE_BUG;
  // npm would take seconds to start, and may ask a registry.
  const config = JSON.stringify({ commands: { setup: "git --version", test: "node --test" } });
  repo.commit("feat: add a cart", { ...files, ".context/config.json": config });
  const fix = { ...replyWith(replies.fix, { [source]: fixedSource }), hold: "fix" };
  const rejected = [{ option: "Pad the list", why: "each caller would have to" }];
  const decision = { title: "Start at the first price", reason: "No caller passes a label", rejected };
  const diagnose = replyWith({ ...replies.diagnose, decision });
  const agents = scriptAgents(repo.sandbox, { claude: bugFixingAgent(NODE_BUG, { diagnose, fix }) });
  const dashboard = await show();
  const phase = page.getByRole("list", { name: "Phases" }).locator("[aria-current]");
  const output = (name: string) => page.getByRole("group", { name });
  const term = (name: string) => page.locator(`dt:text-is("${name}") + dd`);

  await open(page, dashboard, "/debug");
  await expect(page.getByText("Nothing has been debugged yet")).toBeVisible();
  await chooseInMenu(page, "start a debug");
  await expect(page.getByLabel("What is wrong")).toBeFocused();
  await page.getByLabel("What is wrong").fill(NODE_BUG.problem);
  await page.getByLabel("Command that shows the bug").fill(NODE_BUG.repro);
  await expectAccessible(page, "light", 1280);
  const sending = page.waitForRequest((sent) => sent.method() === "POST");
  await page.keyboard.press("Control+Enter");
  const sent = await sending;

  await expect(page.locator("main section pre")).toContainText(["git --version", "node --test"]);
  await button(page, "Yes, in this run only").click();
  await expect(page.getByRole("list", { name: "Causal chain" })).toContainText(
    /Trigger.*skips index 0.*src\/cart.js:3.*let at = 1.*Symptom/,
  );
  await expect(page.getByRole("list", { name: "Hypotheses" })).toContainText(/Confirmed.*one item costs 0/);
  await expect(phase).toContainText("Needs your answer");
  await button(page, "Fix it now").click();

  await expect(page.getByRole("article", { name: "claude is working" })).toContainText("writes the fix");
  await expect(output("Before the fix")).toContainText(/Failed.*the first item counts/s);
  await expect(page.getByRole("list", { name: "Attempts" })).not.toContainText(/Verified|Passed/);
  agents.release("fix");
  await expect(output("After the fix")).toContainText("Passed");
  await button(page, "Neither, hand it off").click();
  await button(page, "Record it").click();

  await expect(notice(page, "Fixed")).toBeVisible();
  await expect(page.locator("main ins", { hasText: "let at = 0" })).toBeVisible();
  await expect(term("Rejected")).toContainText("Pad the list: each caller");
  const branch = await term("Branch").locator("code").innerText();
  await expect(term("Commit")).toContainText(repo.git("rev-parse", branch).slice(0, 7));
  expect(repo.git("show", `${branch}:${source}`)).toContain("let at = 0");
  expect(repo.git("status", "--porcelain")).toBe("");
  await expectAccessible(page, "dark", 390);
  await expectTabbable(page);

  const { "next-action": action, "content-type": type } = sent.headers();
  const headers = { "next-action": action, "content-type": type, origin: dashboard.origin };
  expect((await send(dashboard.port, "/debug", headers, "POST", sent.postData() ?? "")).status).toBe(401);
  await page.keyboard.type("gu");
  await expect(rows(page)).toHaveText([/Fixed/]);
});
