import { addToCheckout, CONFIG_FILE, CONTEXT_DIR, leftOut } from "@whytrail/history";
import { Changes } from "../changes.ts";
import { missingExclusions } from "../packagers.ts";
import { type Check, ok, RUN_FIX } from "./check.ts";

export const packagesCheck: Check = {
  id: "packages",
  title: "Packages",
  run(repo) {
    const missing = missingExclusions(new Changes(repo, true));
    if (missing.length === 0)
      return ok("The packagers that whytrail knows are told to leave the history out.");
    return {
      status: "warn",
      summary: "A package of this project may hold its history.",
      details: missing.map(({ packager, path }) => `${packager}: ${path} lacks the rule`),
      advice:
        leftOut(repo.root, CONFIG_FILE).size > 0
          ? `${addToCheckout(CONTEXT_DIR)}, then \`whytrail doctor --fix\`.`
          : RUN_FIX,
    };
  },
};
