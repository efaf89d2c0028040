import { gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { shortSha } from "@/lib/format.ts";
import type { CommitChoice } from "./attach-note.tsx";

/** The commits that a note is likeliest to be attached to, newest first. */
export async function listCommitChoices(repo: Repo): Promise<CommitChoice[]> {
  const head = await readHeadOid(repo);
  const log = ["log", "-30", "--no-show-signature", "--encoding=UTF-8", "--format=%H %s"];
  const redactor = projectRedactor(repo);
  return (head ? await gitRecords(repo.root, [...log, head, "--"]) : []).map((line) => {
    const [oid = ""] = line.split(" ", 1);
    return { oid, label: `${shortSha(oid)} ${redactor.text(line.slice(oid.length + 1)).slice(0, 100)}` };
  });
}
