import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";

export async function findings(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
