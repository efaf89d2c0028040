import { generateKeyPairSync, randomBytes } from "node:crypto";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cookieFrom, send } from "./dashboard.ts";
import { comeBack, open, rows, searchBox, test } from "./fixtures.ts";
import { headEntryId, initialised, whytrail } from "./sample.ts";

const newToken = () => ["ghp", randomBytes(18).toString("hex")].join("_");

test("a plain commit's decision is found and opened, and the secrets in its notes are nowhere", async ({
  page,
  repo,
  show,
}) => {
  const [logged, handWritten] = [newToken(), newToken()];
  initialised(repo);
  whytrail(
    repo,
    "log",
    "--decision",
    "Keep jobs in Postgres",
    "--reason",
    `One backup covers both. Tried with ${logged}`,
    "--rejected",
    "Redis | a second store to run",
  );
  appendFileSync(
    join(repo.dir, ".context/current/branches/main/session.log"),
    `\n## 2026-03-01T10:00:00Z\n**Decision**: Poll every second\n**Reason**: LISTEN drops behind the pooler, seen with ${handWritten}\n`,
  );
  const dashboard = await show();
  const cookie = await cookieFrom(dashboard.link);
  const served = async (path: string) => (await send(dashboard.port, path, { cookie })).body;
  const notesPage = await served("/notes");
  expect(notesPage).toContain("seen with [REDACTED]");

  const sha = repo.commit("feat(jobs): add a queue", { "src/queue.ts": "export const table = 'jobs';\n" });
  const id = headEntryId(repo);
  repo.commit("docs: describe the layout", { "README.md": "# Layout\n" });
  expect(repo.git("status", "--porcelain")).toBe("");

  await open(page, dashboard);
  await expect(rows(page)).toHaveCount(1);
  await searchBox(page).pressSequentially("why not redis");
  await expect(page).toHaveURL(`${dashboard.origin}/?q=why+not+redis`);
  await expect(rows(page)).toHaveText(["Keep jobs in Postgres"]);
  await expect(page.locator("mark")).toHaveText(["Redis"]);
  await rows(page).click();

  await expect(page).toHaveURL(`${dashboard.origin}/entries/${id}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("feat(jobs): add a queue");
  for (const text of [
    "Tried with [REDACTED]",
    "a second store to run",
    "seen with [REDACTED]",
    sha.slice(0, 7),
  ]) {
    await expect(page.getByRole("main")).toContainText(text);
  }
  await expect(page.locator("ins")).toHaveText(["export const table = 'jobs';"]);

  const state = join(repo.dir, ".git/whytrail");
  let stateText = "";
  // SQLite's side files come and go while the page polls.
  await expect(() => {
    const files = readdirSync(state, { recursive: true, withFileTypes: true }).filter((file) =>
      file.isFile(),
    );
    expect(files.map(({ name }) => name)).toContain("index.db");
    stateText = files.map((file) => readFileSync(join(file.parentPath, file.name), "latin1")).join();
  }).toPass({ timeout: 30_000 });
  const places = {
    objects: repo.git("cat-file", "--batch-all-objects", "--batch"),
    state: stateText,
    pages: [
      notesPage,
      await page.content(),
      ...(await Promise.all(["/", `/entries/${id}`, "/api/suggestions"].map(served))),
    ].join(),
  };
  for (const [place, content] of Object.entries(places)) {
    expect(content.includes("Keep jobs in Postgres"), `${place} hold the decision`).toBe(true);
    for (const secret of [logged, handWritten]) {
      expect(content.includes(secret.slice(4)), `${place} hold a secret`).toBe(false);
    }
  }
});

test("HTML in a message, a note and a diff is shown as text", async ({ page, repo, show }) => {
  const html = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;
  initialised(repo).commit(`feat: allow <b>bold</b> names\n\nEscape ${html} because names come from users.`, {
    "page.html": `${html}\n`,
  });
  whytrail(repo, "log", `Keep ${html} as typed`);
  const dashboard = await show();
  for (const path of ["/", "/?q=onerror", `/entries/${headEntryId(repo)}`, "/notes"]) {
    await open(page, dashboard, path);
    await expect(page.getByRole("main")).toContainText(html);
    await expect(page.locator("main img, main b, main script")).toHaveCount(0);
    await expect(page).not.toHaveTitle("ran");
  }
});

test("a diff shows no line of a key, even from its middle, and nothing of a .env file", async ({
  page,
  repo,
  show,
}) => {
  const pem = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const before = `const key = \`${pem}\`;\nconst retries = 1;\n`.split("\n");
  const after = before.with(14, randomBytes(48).toString("base64")).with(-2, "const retries = 2;");
  repo.commit("feat: sign requests", { "sign.js": before.join("\n") });
  const sha = repo.commit("chore: rotate", { "sign.js": after.join("\n"), ".env": "COLOUR=marzipan\n" });

  await open(page, await show(), `/entries/${sha}`);
  await expect(page.locator("ins")).toHaveText(["[REDACTED]", "const retries = 2;"]);
  await expect(page.getByText("their contents are never shown")).toBeVisible();
  const content = await page.content();
  const keyLines = [...before, ...after].filter((line) => line.length === 64);
  expect([...keyLines, "marzipan"].filter((secret) => content.includes(secret))).toEqual([]);
});

test("before init it shows git's history, and follows init, commits and a broken config without a reload", async ({
  page,
  repo,
  show,
}) => {
  await open(page, await show(), "/?kind=all");
  let loads = 0;
  page.on("load", () => loads++);
  await expect(page.getByText("No commits yet")).toBeVisible();

  repo.commit("feat: cache pages\n\nUse a disk cache because memory is short.", { "cache.ts": "" });
  await expect(page.getByRole("main")).toContainText("memory is short");
  await expect(page.getByText("whytrail init", { exact: true })).toBeVisible();
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");

  initialised(repo).commit("fix: expire the cache", { "cache.ts": "export {};\n" });
  await comeBack(page);
  await expect(rows(page).first()).toHaveText("fix: expire the cache");
  await expect(page.getByText("Start capturing")).toHaveCount(0);

  repo.write({ ".context/config.json": '{ "history": { "layout": "sideways" } }' });
  await comeBack(page);
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/config\.json.*layout/s);
  repo.write({ ".context/config.json": "{}" });
  await comeBack(page);
  await expect(rows(page).first()).toHaveText("fix: expire the cache");
  expect(loads).toBe(0);
});
