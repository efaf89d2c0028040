import type { Repo } from "@whytrail/git";

export interface Finding {
  /** `fail`: commits are not being recorded, or history cannot be read. `warn`: something needs a look. */
  status: "ok" | "warn" | "fail";
  summary: string;
  details?: string[];
  /** What to do about it. */
  advice?: string;
}

export interface CheckResult extends Finding {
  id: string;
  title: string;
}

export interface Check {
  id: string;
  title: string;
  run(repo: Repo): Finding | Promise<Finding>;
}

export const ok = (summary: string): Finding => ({ status: "ok", summary });

export const RUN_FIX = "Run `whytrail doctor --fix`.";
