import { meaningStatus } from "@whytrail/search";
import { counted, formatCount } from "@whytrail/system/wording";
import { type DoctorCheck, passed } from "./check.ts";

/** It never fails: search by words needs no model. */
export const meaningCheck: DoctorCheck = {
  id: "meaning",
  title: "Meaning",
  async run(repo) {
    const { model, problem, embedded, entries } = await meaningStatus(repo.root);
    return problem
      ? { status: "warn", summary: problem }
      : passed(
          `On, with ${model}: ${formatCount(embedded)} of ${counted(entries, "entry", "entries")} embedded.`,
        );
  },
};
