import * as z from "zod/mini";
import { cleaned, failureOf, type HostAccess, readAnswer, tryGh } from "./access.ts";

export interface Check {
  name: string;
  state: "passed" | "failed" | "pending" | "skipped" | "cancelled";
  url?: string;
}

const rowSchema = z.object({ name: z.string(), bucket: z.string(), state: z.string(), link: z.string() });
type Row = z.infer<typeof rowSchema>;

const STATES: Record<string, Check["state"]> = {
  pass: "passed",
  skipping: "skipped",
  pending: "pending",
  cancel: "cancelled",
};
/** gh has no bucket for these endings, and would call them pending for ever. */
const NEVER_ENDING = new Set(["STARTUP_FAILURE", "STALE"]);
const NO_CHECKS = /^no checks reported on /m;

/** Every check of a pull request. gh reads all pages, and keeps only the latest run of each check. */
export async function checksOf(cwd: string, url: string, access: HostAccess): Promise<Check[]> {
  return (await rowsOf(cwd, url, access)).map(({ name, bucket, state, link }) => ({
    name: cleaned(name, access),
    state: NEVER_ENDING.has(state) ? "failed" : (STATES[bucket] ?? "failed"),
    ...(link && { url: link }),
  }));
}

async function rowsOf(cwd: string, url: string, access: HostAccess): Promise<Row[]> {
  const args = ["pr", "checks", "--json", Object.keys(rowSchema.shape).join(), "--", url];
  const result = await tryGh(cwd, args, access);
  if (result.exitCode === 0) return readAnswer(args, z.array(rowSchema), result.stdout);
  if (result.stderr.includes("unknown flag: --json")) return rowsOfTable(cwd, url, access);
  if (NO_CHECKS.test(result.stderr)) return [];
  throw failureOf(args, result, access);
}

/** Debian and Ubuntu ship a gh with no --json here. Its table calls a cancelled check failed, and its exit code does not. */
async function rowsOfTable(cwd: string, url: string, access: HostAccess): Promise<Row[]> {
  const args = ["pr", "checks", "--", url];
  const result = await tryGh(cwd, args, access);
  if (NO_CHECKS.test(result.stderr)) return [];
  const lines = result.stdout.split("\n").filter((line) => line.includes("\t"));
  if (lines.length === 0 || result.exitCode === null) throw failureOf(args, result, access);
  return lines.map((line) => {
    const [name = "", bucket = "", , link = ""] = line.split("\t");
    return { name, bucket: bucket === "fail" && result.exitCode !== 1 ? "cancel" : bucket, state: "", link };
  });
}
