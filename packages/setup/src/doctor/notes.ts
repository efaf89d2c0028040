import { listStranded, logProblems, unreadableNotes, whyStranded } from "@whytrail/capture";
import { counted } from "@whytrail/system/wording";
import { type DoctorCheck, passed } from "./check.ts";

const LISTED = 10;

export const notesCheck: DoctorCheck = {
  id: "notes",
  title: "Notes",
  async run(repo) {
    const problems = logProblems(repo);
    if (problems.length > 0)
      return { status: "warn", summary: "A log of notes cannot be read.", details: problems };
    const stranded = await listStranded(repo);
    const damaged = unreadableNotes(repo).map((path) => `${path} cannot be read`);
    if (stranded.length + damaged.length === 0) return passed("None is stranded.");
    if (stranded.length === 0) {
      const advice = "Delete the file. A note that is still in session.log is then read from there.";
      return { status: "warn", summary: "The record of a note is damaged.", details: damaged, advice };
    }
    const details = stranded.slice(-LISTED).map((note) => {
      const { decisions, bugs } = note.findings;
      const title = (decisions[0]?.title || bugs[0]?.symptom || note.text).split("\n")[0] ?? "";
      return `${note.id.slice(0, 8)} ${title.slice(0, 80)} (${whyStranded(note)})`;
    });
    return {
      status: "warn",
      summary: `No commit is expected to take ${counted(stranded.length, "stranded note")}.`,
      details: [...details, ...damaged],
      advice: "Run `whytrail note attach <id> <commit>` or `whytrail note drop <id>`, or use the Notes page.",
    };
  },
};
