import { test as base, expect, type Page } from "@playwright/test";
import { createRepo, type TestRepo } from "@whytrail/testing";
import { type Dashboard, startDashboard } from "./dashboard.ts";
import { sampleRepo } from "./sample.ts";

interface Fixtures {
  repo: TestRepo;
  /** Starts a dashboard on `repo`. */
  serve: (args?: string[], env?: object) => Promise<Dashboard>;
  /** Console errors, uncaught errors and requests to elsewhere. A test removes those that it expects. */
  complaints: string[];
}

export const test = base.extend<Fixtures, { sample: Dashboard & { repo: TestRepo } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  repo: async ({}, use) => {
    const repo = createRepo();
    await use(repo);
    repo.sandbox.remove();
  },
  serve: async ({ repo }, use) => {
    const started: Dashboard[] = [];
    await use(async (args, env) => {
      const dashboard = await startDashboard(repo, args, env);
      started.push(dashboard);
      return dashboard;
    });
    await Promise.all(started.map((dashboard) => dashboard.stop()));
  },
  // Shared by the tests that change nothing.
  sample: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const repo = sampleRepo();
      const dashboard = await startDashboard(repo);
      await use({ ...dashboard, repo });
      await dashboard.stop();
      repo.sandbox.remove();
    },
    { scope: "worker" },
  ],
  // It needs `serve` so that the page is closed, and has stopped polling, before its server is.
  complaints: async ({ serve: _ }, use) => {
    const complaints: string[] = [];
    await use(complaints);
    expect(complaints).toEqual([]);
  },
  page: async ({ page, complaints }, use) => {
    page.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
    );
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (sent) => new URL(sent.url()).hostname !== "127.0.0.1" && complaints.push(sent.url()));
    await use(page);
    page.removeAllListeners();
  },
});

/** Opens a page signed in, and waits until its scripts run. */
export async function open(page: Page, { link }: Dashboard, path = "/"): Promise<void> {
  const url = new URL(path, link);
  url.searchParams.set("token", new URL(link).searchParams.get("token") ?? "");
  await page.goto(url.href);
  await page.waitForFunction(() => {
    const controls = [...document.querySelectorAll("button, input, h1")];
    const isLive = (element: Element) => Object.keys(element).some((key) => key.startsWith("__reactProps"));
    return controls.every(isLive) && !document.querySelector("div[hidden][id^='S:'], template[id^='B:']");
  });
}

export const searchBox = (page: Page) => page.getByRole("searchbox", { name: "Search decisions" });

export const rows = (page: Page) => page.locator("main [data-row]");

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const notice = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
