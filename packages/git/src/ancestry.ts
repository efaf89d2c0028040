import type { ObjectReader } from "./object-reader.ts";
import { gitRecords } from "./run.ts";

/** Which of `commits` are `tip` or one of its ancestors. */
export async function ancestorsAmong(
  cwd: string,
  objects: ObjectReader,
  commits: readonly string[],
  tip: string,
): Promise<Set<string>> {
  const read = await Promise.all([...new Set(commits)].map((oid) => objects.read(oid)));
  const existing = read.flatMap((object) => (object?.type === "commit" ? [object.oid] : []));
  if (existing.length === 0) return new Set();
  const input = `${[...existing, `^${tip}`].join("\n")}\n`;
  const elsewhere = new Set(await gitRecords(cwd, ["rev-list", "--stdin"], { input }));
  return new Set(existing.filter((oid) => !elsewhere.has(oid)));
}
