import { expect, type Page } from "@playwright/test";

const CONTROLS =
  "main :is(a[href], button, input, select, textarea, summary):not(:disabled, [tabindex='-1'])";
const MOST_PRESSES = 200;

/** Presses Tab from the top of the content to its end, and expects every visible control to have had the focus. */
export async function expectTabbable(page: Page) {
  const unreached = await page.evaluateHandle((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((control) => control.checkVisibility());
    const left = new Set(shown);
    document.addEventListener("focusin", ({ target }) => left.delete(target as Element));
    document.querySelector("main")?.focus();
    return left;
  }, CONTROLS);
  const missed = () =>
    unreached.evaluate((left) => [...left].filter((each) => each.isConnected).map((each) => each.outerHTML));
  for (let presses = 0; presses < MOST_PRESSES; ) {
    const { length } = await missed();
    if (length === 0) break;
    for (const end = presses + length; presses < end; presses++) await page.keyboard.press("Tab");
  }
  expect(await missed(), page.url()).toEqual([]);
  await page.locator("main").focus();
}
