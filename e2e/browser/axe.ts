import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const besideBuilder = createRequire(import.meta.resolve("@axe-core/playwright"));
const AXE = readFileSync(besideBuilder.resolve("axe-core/axe.min.js"), "utf8");

async function findings(page: Page) {
  // Left to itself, the builder sends the page 1.3 MB of axe twice for each pass, and describes all that passed.
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(`${AXE};0`);
  const { violations } = await new AxeBuilder({ page, axeSource: "0" })
    .options({ resultTypes: ["violations"], selectors: false })
    .setLegacyMode()
    .analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

export async function expectAccessible(page: Page, colorScheme: "light" | "dark", width: number) {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 800 });
  const where = `${page.url()}, ${colorScheme}, ${width} px`;
  expect(await findings(page), where).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth), where).toBeLessThanOrEqual(width);
}
