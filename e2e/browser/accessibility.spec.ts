import { expect } from "@playwright/test";
import { expectAccessible } from "./axe.ts";
import { open, rows, searchBox, test } from "./fixtures.ts";
import { expectTabbable } from "./keyboard.ts";

test("every page passes axe and fits the window, light and wide, and dark at 390 px", async ({
  page,
  sample,
}) => {
  test.slow();
  const expectBoth = async () => {
    await expectAccessible(page, "dark", 390);
    await expectAccessible(page, "light", 1280);
  };
  const entry = `/entries/${sample.repo.git("rev-parse", "HEAD~1")}`;
  // The pages of runs, and their lists, are checked in the tests of their kind.
  for (const path of [
    "/?since=2024-02-03",
    "/?q=redis",
    "/files?path=src",
    "/files?path=src/jobs/queue.ts",
    "/notes",
    "/health",
    entry,
  ]) {
    await open(page, sample, path);
    await expectBoth();
    // The shortcuts' test takes Tab through the others.
    if (path === entry || path === "/?q=redis") await expectTabbable(page);
  }
  await page.getByRole("button", { name: "Jump to" }).click();
  await expect(page.getByRole("option", { name: "Keep jobs in Postgres" })).toBeVisible();
  await expectBoth();
});

test("search, results, the command menu and pages are reached by keyboard alone", async ({
  page,
  sample,
}) => {
  const { keyboard } = page;
  const title = page.getByRole("heading", { level: 1 });
  await open(page, sample, "/?kind=all");
  await keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Skip to content" })).toBeFocused();
  for (const key of "jjjk") await keyboard.press(key);
  await expect(rows(page).nth(1)).toBeFocused();

  await keyboard.press("/");
  await keyboard.type("backup");
  await expect(searchBox(page)).toHaveValue("backup");
  await expect(rows(page)).toHaveCount(1);
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await expect(title).toHaveText("feat(jobs): add a queue");

  await keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("combobox")).toBeFocused();
  await keyboard.type("charging");
  await expect(page.getByRole("option", { selected: true })).toContainText("stop charging twice");
  await keyboard.press("Enter");
  await expect(title).toHaveText("fix(billing): stop charging twice");

  await keyboard.type("gn");
  await expect(title).toHaveText("Notes");
  for (const key of ["/", "?"]) {
    await keyboard.press(key);
    await expect(page.getByRole("dialog")).toBeVisible();
    await keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
});

test("each page has a shortcut, and Tab reaches every control on it in turn", async ({ page, sample }) => {
  await open(page, sample, "/notes");
  const pages = {
    i: "In force",
    c: "Conflicts",
    f: "Files",
    n: "Notes",
    b: "Debates",
    u: "Debug",
    w: "Workflows",
    h: "Health",
  };
  await expect(page.getByRole("navigation", { name: "Pages" }).getByRole("link")).toHaveText([
    "Decisions",
    ...Object.values(pages),
  ]);
  for (const [key, name] of Object.entries(pages)) {
    await page.keyboard.type(`g${key}`);
    await expect(page).toHaveTitle(new RegExp(`^${name}`));
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.locator("main [role=status] > p")).toHaveCount(0);
    await expectTabbable(page);
  }
});

test("the theme follows the system until one is chosen, and the choice lasts", async ({ page, sample }) => {
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(19, 20, 23)"];
  await page.emulateMedia({ colorScheme: "dark" });
  await open(page, sample, "/notes");
  await expect(page.locator("body")).toHaveCSS("background-color", dark);
  await page.getByRole("button", { name: "Switch to light" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", light);
});
