import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { scriptAgents } from "@whytrail/testing";
import { expectAccessible } from "./axe.ts";
import { cookieFrom, send } from "./dashboard.ts";
import { button, notice, open, rows, searchBox, test } from "./fixtures.ts";
import { expectTabbable } from "./keyboard.ts";
import { headEntryId, initialised } from "./sample.ts";

const HOSTILE =
  '<img src=x onerror="document.title=1"> ![logo](http://127.0.0.1:1/logo.png) [press](javascript:alert(1))';
const PROPOSAL = "STATUS: ready\nPROPOSE: Use an **outbox** table.\n";
const CRITICAL = "STATUS: ready\nCHALLENGE: The relay can send a row twice.\nVERDICT: critical";
const DECISION = {
  title: "Send events through an outbox",
  reason: "A crash loses none.",
  rejected: [{ option: "Sending inline", why: "a crash after the commit loses the event" }],
  tradeoffs: ["Events arrive a second later"],
};
const RESPONSE = `STATUS: ready\nRESPOND: Consumers drop repeats by id.\nDECISION: ${JSON.stringify(DECISION)}`;

const turn = (page: Page, name: string) => page.getByRole("article", { name });
const status = (page: Page) => page.getByRole("status", { name: "Status of the run" });
const runId = (page: Page) => page.url().split("/").at(-1) ?? "";

test("a debate of an entry streams in, survives a reload, and is recorded and found", async ({
  page,
  repo,
  show,
}) => {
  const sha = initialised(repo).commit(
    "feat: send events from the request\n\nWe send them inline because it is simple.",
    { "events.js": "1" },
  );
  const entry = headEntryId(repo);
  const agents = scriptAgents(repo.sandbox, {
    claude: { challenge: [CRITICAL, CRITICAL, "CHALLENGE: none\nVERDICT: none"] },
    codex: {
      propose: {
        early: PROPOSAL,
        hold: "propose",
        text: `Unlike ${entry}. ${HOSTILE}`,
      },
      respond: { hold: "respond", text: RESPONSE },
    },
    gemini: { challenge: { stderr: "quota is spent", exit: 1 } },
  });
  const dashboard = await show();
  await open(page, dashboard, `/entries/${entry}`);
  await page.getByRole("link", { name: "Debate this" }).click();
  await expect(page.getByLabel("What to debate")).toBeFocused();
  await page.keyboard.press("Control+Enter");

  await expect(turn(page, "codex is working")).toContainText("outbox");
  agents.release("propose");
  await expect(turn(page, "claude challenges")).toContainText(
    /Degraded.*gemini failed 3 times.*quota is spent/,
  );
  await open(page, dashboard, `/debates/${runId(page)}`);
  await expect(turn(page, "codex proposes").locator("strong")).toHaveText("outbox");
  agents.release("respond");

  await expect(notice(page, "No consensus")).toBeVisible();
  await expect(page.getByRole("list", { name: "Disagreements" })).toContainText("Unanswered");
  await expect(turn(page, "claude rules")).toContainText("Critical");
  await expect(turn(page, "Decision")).toContainText(
    /an outbox.*Rejected.*Sending inline.*Open risks.*twice/,
  );
  await expect(notice(page, "No consensus").locator("p").last()).not.toContainText("consensus");
  await expect(rows(page)).toHaveAttribute("href", `/entries/${entry}`);
  await expect(turn(page, "codex proposes").getByRole("link")).toHaveText(sha.slice(0, 7));
  await expect(page.locator("dt:text-is('Cost') + dd")).toHaveText("Not reported");
  await expect(turn(page, "codex proposes").locator(".markdown").first()).toContainText(
    '<img src=x onerror="document.title=1"> [image: logo] press',
  );
  await expect(page.locator("main img, main a[href^=javascript]")).toHaveCount(0);
  await expectAccessible(page, "light", 1280);
  await expectTabbable(page);

  const cookie = await cookieFrom(dashboard.link);
  for (const route of ["stream", "export"]) {
    const path = `/api/runs/${route}?once&id=${runId(page)}`;
    expect((await send(dashboard.port, path)).status).toBe(401);
    expect((await send(dashboard.port, path, { cookie })).status).toBe(200);
    expect((await send(dashboard.port, `${path}/..`, { cookie })).status).toBe(404);
  }
  const exported = `/api/runs/export?id=${runId(page)}`;
  expect((await send(dashboard.port, exported, { cookie })).body).toContain("Consumers drop repeats");
  expect((await send(dashboard.port, `${exported}&artifact=../state.json`, { cookie })).status).toBe(404);

  await button(page, "Record as decision").click();
  await page.getByRole("dialog").getByLabel("Trade-offs").first().fill("Edited before it was recorded");
  const sending = page.waitForRequest((sent) => sent.method() === "POST");
  await page.getByRole("dialog").getByRole("button", { name: "Record", exact: true }).click();
  await expect(notice(page, "Recorded")).toBeVisible();
  await expect(turn(page, "Decision")).toContainText("Edited before it was recorded");
  expect((await send(dashboard.port, exported, { cookie })).body).toContain("Edited before it was recorded");
  const sent = await sending;
  const { "next-action": action, "content-type": type } = sent.headers();
  const again = (headers: object) =>
    send(
      dashboard.port,
      `/debates/${runId(page)}`,
      { "next-action": action, "content-type": type, ...headers },
      "POST",
      sent.postData() ?? "",
    );
  expect((await again({ origin: dashboard.origin })).status).toBe(401);
  expect((await again({ cookie, origin: "http://other.invalid" })).status).toBe(403);
  expect((await again({ cookie, origin: dashboard.origin })).body).toContain("has been recorded");

  repo.commit("feat: rework events", { "events.js": "2" });
  await page.getByRole("link", { name: "Decisions", exact: true }).click();
  await searchBox(page).fill("outbox");
  await expect(rows(page)).toHaveCount(1);
  await expect(rows(page)).toHaveAttribute("href", `/entries/${headEntryId(repo)}`);

  await open(page, dashboard, "/debates");
  await rows(page).click();
  await button(page, "Continue").click();
  await page.getByLabel("Anything to tell the agents").fill("Consumers are idempotent.");
  await page.keyboard.press("Control+Enter");
  await expect(notice(page, "Conceded by a stand-in")).toBeVisible();
  await expect(page.getByText("Consumers are idempotent.")).toBeVisible();
  await open(page, dashboard, "/debates");
  await expect(rows(page)).toContainText("Conceded by a stand-in");
});

test("a run outlives the dashboard, and resumes after its own death with no turn repeated", async ({
  page,
  repo,
  serve,
  complaints,
}) => {
  const agents = scriptAgents(repo.sandbox, {
    solo: {
      propose: { sh: 'echo "NOTES: node=$NODE_ENV"', text: PROPOSAL },
      challenge: { hold: "challenge", text: CRITICAL },
      respond: {
        early: "STATUS: thinking\n",
        hold: "respond",
        text: "RESPOND: Consumers drop repeats by id.",
      },
    },
  });
  const first = await serve(undefined, { NODE_ENV: "mine" });
  await open(page, first, "/debates");
  await page.getByLabel("What to debate").fill("How should events leave the service?");
  await button(page, "Start debate").click();
  await expect(turn(page, "solo proposes")).toContainText("Substitute for codex");
  await expect(turn(page, "solo proposes")).toContainText("node=mine");
  await agents.waitForCall("challenge");
  const folder = join(repo.dir, ".git/whytrail/runs", runId(page));
  process.kill(JSON.parse(readFileSync(join(folder, "process.json"), "utf8")).pid, "SIGKILL");
  await expect(status(page)).toHaveText("Interrupted");
  agents.release("challenge");
  await button(page, "Resume").click();
  await expect(turn(page, "solo is working")).toContainText("thinking");

  await first.stop("SIGKILL");
  agents.release("respond");
  await expect
    .poll(() => JSON.parse(readFileSync(join(folder, "state.json"), "utf8")).status)
    .toBe("finished");
  await serve(["--no-open", "--port", String(first.port)]);
  await expect(status(page)).toHaveText("Finished");
  await expect(notice(page, "solo played every role")).toBeVisible();
  expect(agents.calls().map(({ step }) => step)).toEqual([
    "propose",
    "challenge",
    "challenge",
    "respond",
    "challenge",
  ]);
  const others = complaints.filter((text) => !/ERR_(CONNECTION|INCOMPLETE|EMPTY)/.test(text));
  complaints.splice(0, complaints.length, ...others);
});

test("with no agent it says how to connect one; a review is answered and continued; a run is cancelled", async ({
  page,
  repo,
  show,
}) => {
  initialised(repo);
  repo.write({ ".git/whytrail/runs/debate-00000000/state.json": "{" });
  const dashboard = await show();
  await open(page, dashboard, "/debates");
  await expect(page.getByText("No agent is connected")).toBeVisible();
  await expect(page.getByText("1 run cannot be read")).toBeVisible();

  const point = { severity: "must-fix", title: "No cap on retries", detail: "It can loop for ever." };
  const answers = [{ id: "P1", stance: "rebut", reason: "The caller has a deadline." }];
  const rulings = [{ id: "P1", ruling: "agree", reason: "The deadline caps it." }];
  scriptAgents(repo.sandbox, {
    claude: { answer: JSON.stringify({ answers, conclusion: "It is bounded." }) },
    codex: {
      review: [
        JSON.stringify({ points: [point], summary: "One gap.", verdict: "REQUEST_CHANGES" }),
        JSON.stringify({ points: [], rulings, summary: "Sound.", verdict: "APPROVE" }),
      ],
      propose: { hold: "for ever" },
    },
  });
  await page.keyboard.press("Control+k");
  await page.getByPlaceholder("Search entries and pages").fill("review");
  await page.getByRole("option", { name: "Start a review" }).click();
  await page.getByLabel("What to review").fill("Retries");
  await page.getByLabel("Type").selectOption("technical-decision");
  await expectAccessible(page, "dark", 390);
  await button(page, "Start review").click();
  await expect(page.getByRole("list", { name: "Points of round 1" })).toContainText(
    /No cap on retries.*Rebutted.*The caller has a deadline/,
  );
  await expect(notice(page, "No consensus")).toBeVisible();

  await button(page, "Continue").click();
  await page.getByLabel("Anything to tell the reviewer").fill("The deadline is 30 s.");
  await page.keyboard.press("Control+Enter");
  await expect(notice(page, "Consensus")).toBeVisible();
  await expect(page.getByRole("list", { name: "Agreed" })).toContainText("No cap on retries");
  await expect(turn(page, "decision.md")).toContainText("Retries");
  await expectAccessible(page, "dark", 390);

  await open(page, dashboard, "/debates");
  await expect(rows(page)).toContainText("Consensus");
  await page.getByLabel("What to debate").fill("A debate to cancel");
  await button(page, "Start debate").click();
  await expect(turn(page, "codex is working")).toBeVisible();
  await button(page, "Cancel").click();
  await button(page, "Cancel the run").click();
  await expect(status(page)).toHaveText("Cancelled");
});
