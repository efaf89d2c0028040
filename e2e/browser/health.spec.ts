import { expect } from "@playwright/test";
import { comeBack, open, test } from "./fixtures.ts";
import { initialised } from "./sample.ts";

test("Health shows doctor's checks: before init, when all is well, with a hook broken, and mended", async ({
  page,
  repo,
  show,
}) => {
  await open(page, await show(), "/health");
  const check = (title: string) =>
    page.getByRole("listitem").filter({ has: page.getByRole("heading", { name: title }) });
  await expect(check("Set-up")).toContainText("whytrail init");

  initialised(repo);
  await comeBack(page);
  await expect(page.getByText("Every check passed")).toBeVisible();
  await expect(check("Coding agents")).toContainText("AGENTS.md");
  await expect(check("Agents for runs")).toContainText("whytrail agents");

  // The page is left open from here on.
  const hook = ".git/hooks/commit-msg";
  repo.write({ [hook]: repo.read(hook).replace("\n", "\nexit 0\n") });
  await expect(check("Hooks").getByRole("img", { name: "Failed" })).toBeVisible();
  await expect(check("Hooks")).toContainText(`${hook} ends above whytrail's line`);
  await expect(check("Hooks")).toContainText("whytrail doctor --fix");
  repo.whytrail(["doctor", "--fix"]);
  await expect(page.getByText("Every check passed")).toBeVisible();
});
