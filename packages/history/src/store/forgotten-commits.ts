import { type Repo, streamGit } from "@whytrail/git";
import { HISTORY_DIR } from "../paths.ts";
import { streamLines } from "../read/lines.ts";
import { isAdrEntry } from "./adr-entry.ts";
import { lowerCaseId, parseEntryLine } from "./entry.ts";
import { isSafeFileName } from "./layout.ts";
import { PLAIN_PATHSPECS } from "./lookup.ts";

/** Windows limits a command line. */
const IDS_AT_ONCE = 200;

/** The commits that forgotten entries described. A tombstone does not say, so this reads their lines from git's history. */
export async function forgottenCommits(
  repo: Repo,
  forgotten: ReadonlySet<string>,
  range = ["HEAD"],
): Promise<{ id: string; commit: string }[]> {
  const ids = [...forgotten].filter(isSafeFileName);
  const log = [
    "log",
    "--no-show-signature",
    "--no-follow",
    "--root",
    "--format=%H",
    "-i",
    "-p",
    "-U0",
    "--text",
  ];
  const plain = ["--no-color", "--no-renames", "--no-ext-diff", "--no-textconv"];
  // A partial clone must not fetch old files for this.
  const env = { ...PLAIN_PATHSPECS, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
  const commits: { id: string; commit: string }[] = [];
  for (let at = 0; at < ids.length; at += IDS_AT_ONCE) {
    const wanted = `-G${ids.slice(at, at + IDS_AT_ONCE).join("|")}`;
    const args = [...log, ...plain, wanted, ...range, "--", `:(top,glob)${HISTORY_DIR}/**/*.jsonl`];
    let adder = "";
    for await (const lines of streamLines(streamGit(repo.root, args, { env }))) {
      for (const line of lines) {
        if (line && /^[0-9a-f]{40,64}$/.test(line)) adder = line;
        const entry = line?.startsWith("+{") ? parseEntryLine(line.slice(1).trim()) : undefined;
        if (entry && forgotten.has(lowerCaseId(entry)) && !isAdrEntry(entry) && !entry.standalone)
          commits.push({ id: lowerCaseId(entry), commit: entry.git.commit_sha ?? adder });
      }
    }
  }
  return commits;
}
