import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { cookieFrom, send } from "./dashboard.ts";
import { notice, open, rows, test } from "./fixtures.ts";

test("from the tree to a line's decision and its entry, and back to the file, by keyboard", async ({
  page,
  sample,
}) => {
  await open(page, sample, "/notes");
  await page.keyboard.type("gf");
  await page.getByRole("link", { name: "src", exact: true }).press("Enter");
  await expect(page.getByRole("listitem").filter({ hasText: "billing" })).toContainText("1 with bugs");
  await page.getByRole("link", { name: "jobs", exact: true }).press("Enter");
  await page.getByRole("link", { name: "queue.ts" }).press("Enter");
  await expect(page.getByText('export const table = "jobs";')).toBeVisible();

  await page.keyboard.press("j");
  await expect(rows(page).first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByText("a second store to run")).toBeVisible();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("feat(jobs): add a queue");

  await page.getByRole("link", { name: "src/jobs/queue.ts" }).first().click();
  await page.getByRole("link", { name: "History" }).click();
  await expect(rows(page)).toHaveText(["Keep jobs in Postgres"]);
});

test("only committed files are served, redacted, and no link or path leads elsewhere", async ({
  repo,
  show,
}) => {
  const dashboard = await show();
  const cookie = await cookieFrom(dashboard.link);
  const get = async (path: string, more = "") =>
    (await send(dashboard.port, `/files?path=${encodeURIComponent(path)}${more}`, { cookie })).body;
  expect(await get("")).toContain("No commits yet");

  const token = ["ghp", "aB3dE5fG7h".repeat(4).slice(0, 36)].join("_");
  repo.write({ "../outside/a.txt": "private words", "untracked.txt": "private words" });
  symlinkSync(join(repo.dir, "../outside/a.txt"), join(repo.dir, "link"));
  symlinkSync(join(repo.dir, "../outside"), join(repo.dir, "folder"));
  repo.git("add", "link", "folder");
  repo.commit("add files", {
    ".env": "A=private words\n",
    "prod.env": "B=private words\n",
    "wide.txt": Buffer.from("private words", "utf16le"),
    "a.ts": `const key = "${token}";\n<script>alert(1)</script>\n`,
    [`${token}.txt`]: "",
    "long.txt": Array.from({ length: 450 }, (_, at) => `row ${at + 1};\n`).join(""),
  });
  repo.git("mv", "prod.env", "renamed.txt");
  repo.commit("rename");
  repo.write({ "a.ts": "private words" });

  const expected = {
    "": "[REDACTED]",
    "a.ts": "[REDACTED]",
    ".env": "hold secrets",
    "renamed.txt": "hold secrets",
    "wide.txt": "binary",
    link: "never followed",
    ...Object.fromEntries(
      [
        "folder/a.txt",
        "untracked.txt",
        "../outside/a.txt",
        join(repo.dir, "../outside/a.txt"),
        ".git/config",
        ":(glob)*",
        "a\0",
      ].map((path) => [path, "no such file"]),
    ),
  };
  for (const [path, words] of Object.entries(expected)) {
    const body = await get(path);
    expect(body, path).toContain(words);
    for (const leak of ["private words", token, "<script>alert"]) expect(body, path).not.toContain(leak);
  }
  expect((await get("long.txt", "&page=2")).match(/row \d+;/)?.[0]).toBe("row 401;");
});

test("pressing a line's code shows its reason, and selecting code does not", async ({ page, sample }) => {
  await open(page, sample, "/files?path=src/jobs/queue.ts");
  const [code, reason] = [page.getByText("export const table"), page.getByText("a second store to run")];
  await code.click();
  await expect(reason).toBeVisible();
  await code.click();
  await expect(reason).toBeHidden();
  await code.dragTo(code, { sourcePosition: { x: 14, y: 8 }, targetPosition: { x: 90, y: 8 } });
  expect(await page.evaluate(() => getSelection()?.toString())).toContain("port con");
  await expect(reason).toBeHidden();
});

test("a pressed line shows the comment that `why` quotes, and never one from a file of secrets", async ({
  page,
  repo,
  show,
}) => {
  repo.commit("add things", {
    "a.py": "# Sorted, because the API returns any order.\nrows.sort()\n\nsend(rows)\n",
    "secrets.yml": "# Changed because opensesame leaked\nkey: 1\n",
  });
  const dashboard = await show();
  await open(page, dashboard, "/files?path=a.py");
  await page.getByText("rows.sort()").click();
  await expect(notice(page, "Why line 2")).toContainText(/the API returns any order.*Comment at line 1/);
  await expect(notice(page, "Why line 2").getByText("the API returns any order")).toHaveCount(1);
  await expect(page.getByText("No reason was recorded")).toBeHidden();
  await page.getByText("send(rows)").click();
  await expect(notice(page, "Why line 4")).toContainText("No reason was recorded for this line");

  repo.write({ "untracked.py": "# Because opensesame\nrun()\n" });
  const cookie = await cookieFrom(dashboard.link);
  for (const path of ["secrets.yml", "untracked.py"]) {
    const { body } = await send(dashboard.port, `/api/line?path=${path}&line=2`, { cookie });
    expect(body, path).toMatch(/"comments":\[\]|"problem"/);
    expect(body, path).not.toContain("opensesame");
  }
});
