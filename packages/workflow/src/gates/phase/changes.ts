import { counted } from "@whytrail/system/wording";
import type { Work } from "../../gate.ts";
import { countWork } from "../../state/work-done.ts";
import { locatedOf } from "../own-files.ts";
import { type CheckOutcome, checkFailed, checkPassed } from "./outcome.ts";

export async function checkChanges(work: Work): Promise<CheckOutcome> {
  const { changed, older } = await work.step("work-done", () => countWork(locatedOf(work)));
  if (changed > 0) return checkPassed(`${counted(changed, "file")} changed.`);
  const rest =
    older > 0
      ? ` What had changed before, in ${counted(older, "file")}, does not count. If that is this feature's code, waive the gate.`
      : "";
  return checkFailed(
    "changes",
    `No file outside .context has changed since dev began. Do the plan's tasks.${rest}`,
  );
}
