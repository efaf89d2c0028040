import { CONFIG_FILE, CONTEXT_DIR, filesNotCheckedOut, sparseCheckoutAdvice } from "@whytrail/history";
import { SetupChanges } from "../changes.ts";
import { narrowingAdvice, widePattern } from "../package-files.ts";
import { missingExclusions } from "../packagers.ts";
import { type DoctorCheck, passed, RUN_FIX } from "./check.ts";

export const packagesCheck: DoctorCheck = {
  id: "packages",
  title: "Packages",
  run(repo) {
    const changes = new SetupChanges(repo, true);
    const missing = missingExclusions(changes).map(
      ({ packager, path }) => `${packager}: ${path} lacks the rule`,
    );
    const wide = widePattern(changes);
    if (wide) missing.push(`package.json: "${wide.pattern}" in files takes ${CONTEXT_DIR}/ in`);
    if (missing.length === 0)
      return passed("The packagers that whytrail knows are told to leave the history out.");
    return {
      status: "warn",
      summary: "A package of this project may hold its history.",
      details: missing,
      advice:
        wide && !wide.mended && missing.length === 1
          ? narrowingAdvice(wide)
          : filesNotCheckedOut(repo.root, CONFIG_FILE).size > 0
            ? `${sparseCheckoutAdvice(CONTEXT_DIR)}, then \`whytrail doctor --fix\`.`
            : RUN_FIX,
    };
  },
};
