import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { createRepo, type TestRepo } from "@whytrail/testing";
import { type Dashboard, startDashboard } from "./dashboard.ts";
import { sampleRepo } from "./sample.ts";
import { type SharedDashboard, startSharedDashboard } from "./shared-dashboard.ts";

interface Fixtures {
  repo: TestRepo;
  /** Turns the worker's dashboard to `repo`. */
  show: () => Promise<Dashboard>;
  /** Starts a dashboard of its own on `repo`, for a test of the process. */
  serve: (args?: string[], env?: object, preload?: string) => Promise<Dashboard>;
  /** The worker's dashboard on a history that tests share, and so do not change. */
  sample: Dashboard & { repo: TestRepo };
  /** Console errors, uncaught errors and requests to elsewhere. A test removes those that it expects. */
  complaints: string[];
}

interface WorkerFixtures {
  shared: SharedDashboard;
  history: TestRepo;
  /** One for many tests, so that scripts and fonts come from its cache. The dashboard keeps only cookies in it. */
  profile: BrowserContext;
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  profile: [
    async ({ browser }, use) => {
      // Without a GPU, each frame of a spinner is drawn on the processor.
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        reducedMotion: "reduce",
      });
      await use(context);
      await context.close();
    },
    { scope: "worker" },
  ],
  shared: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const shared = await startSharedDashboard();
      await use(shared);
      await shared.stop();
    },
    { scope: "worker" },
  ],
  history: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const repo = sampleRepo();
      await use(repo);
      repo.sandbox.remove();
    },
    { scope: "worker" },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  repo: async ({}, use) => {
    const repo = createRepo();
    await use(repo);
    repo.sandbox.remove();
  },
  show: ({ shared, repo }, use) => use(() => shared.turnTo(repo)),
  sample: async ({ shared, history }, use) => use({ ...(await shared.turnTo(history)), repo: history }),
  serve: async ({ repo }, use) => {
    const started: Dashboard[] = [];
    await use(async (args, env, preload) => {
      const dashboard = await startDashboard(repo, args, env, preload);
      started.push(dashboard);
      return dashboard;
    });
    await Promise.all(started.map((dashboard) => dashboard.stop()));
  },
  // It needs `serve` so that the page is closed, and has stopped polling, before its server is.
  complaints: async ({ serve: _ }, use) => {
    const complaints: string[] = [];
    await use(complaints);
    expect(complaints).toEqual([]);
  },
  page: async ({ profile, complaints }, use) => {
    const page = await profile.newPage();
    page.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
    );
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (sent) => new URL(sent.url()).hostname !== "127.0.0.1" && complaints.push(sent.url()));
    await use(page);
    page.removeAllListeners();
    await page.close();
    await profile.clearCookies();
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

/** As when one comes back from a terminal: the page looks for changes now, and not at its next poll. */
export const comeBack = (page: Page) => page.evaluate(() => void window.dispatchEvent(new Event("focus")));

export async function chooseInMenu(page: Page, typed: string): Promise<void> {
  await page.keyboard.press("Control+k");
  await page.getByPlaceholder("Search entries and pages").fill(typed);
  await page.keyboard.press("Enter");
}

export const searchBox = (page: Page) => page.getByRole("searchbox", { name: "Search decisions" });

export const rows = (page: Page) => page.locator("main [data-row]");

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const notice = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
