import { writeFileSync } from "node:fs";
import { type Report, sealRebase } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";

const STDOUT = 1;

/** The shim hands what this prints to the rest of the hook as its stdin. */
export async function postRewrite(repo: Repo): Promise<Report> {
  const { rewritten = [], ...report } = await sealRebase(repo);
  writeFileSync(STDOUT, rewritten.map((pair) => `${pair.join(" ")}\n`).join(""));
  return report;
}
