import type { CodeLocation, ExplainOptions, Explanation } from "./types.ts";

export type { CodeEntry, CodeLocation, ExplainOptions, Explanation, LineRange } from "./types.ts";

/** The decisions, rejected options and bugs behind some lines, a file or a folder, by blame and across renames. */
export async function explainCode(
  cwd: string,
  location: CodeLocation,
  options: ExplainOptions = {},
): Promise<Explanation> {
  // Loaded on demand, so that a search does not wait for it.
  const { explainIn, openCheckout } = await import("./explain.ts");
  return explainIn(await openCheckout(cwd), location, options);
}
