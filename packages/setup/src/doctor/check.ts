import type { Repo } from "@whytrail/git";

export interface CheckFinding {
  /** `fail`: commits are not being recorded, or history cannot be read. `warn`: something needs a look. */
  status: "ok" | "warn" | "fail";
  summary: string;
  details?: string[];
  /** What to do about it. */
  advice?: string;
}

export interface CheckResult extends CheckFinding {
  id: string;
  title: string;
}

export interface DoctorCheck {
  id: string;
  title: string;
  run(repo: Repo): CheckFinding | Promise<CheckFinding>;
}

export const passed = (summary: string): CheckFinding => ({ status: "ok", summary });

export const RUN_FIX = "Run `whytrail doctor --fix`.";
