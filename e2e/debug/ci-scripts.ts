import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILT_CLI } from "@whytrail/testing";

/** The scripts of the workflow in the manual, with the built CLI and another repro. */
export function ciScripts(repro: string): { debug: string; push: string } {
  const page = readFileSync(join(import.meta.dirname, "../../docs/debug-ci.yml"), "utf8");
  const [debug = "", push = ""] = [...page.matchAll(/run: \|\n((?: {10}.*\n)+)/g)].map((found) => found[1]);
  const cli = `"${process.execPath}" "${BUILT_CLI}"`;
  return { debug: debug.replace("npx --no-install whytrail", cli).replace("npm test", repro), push };
}
