import type { Repo } from "@whytrail/git";
import { listNotes, removeNote } from "@whytrail/history/notes";
import { readEvents } from "../engine/log.ts";
import type { Run } from "../engine/types.ts";
import { oneLine } from "../markdown.ts";
import { decisionsDigest } from "./decisions.ts";
import { earlierOutcome } from "./moves.ts";
import type { Review } from "./schema.ts";

const TOPIC_START = 100;

/** Takes back what was recorded, once the reviewer reverses its approval or the review ends in other decisions. */
export async function withoutStaleNotes(run: Run, review: Review): Promise<Review> {
  const { recorded, recorded_digest, earlier, next, outcome } = review;
  const isReversed = earlier?.outcome === "approved" && !earlierOutcome(review);
  const isReplaced =
    next === "artifact" &&
    outcome !== "abandoned" &&
    recorded_digest &&
    recorded_digest !== decisionsDigest(review);
  if (!run.repo || !recorded?.length || !(isReversed || isReplaced)) return review;
  let removed = 0;
  for (const id of await recordedIds(run, run.repo, review)) if (await removeNote(run.repo, id)) removed++;
  const withdrawal = [
    "What was recorded earlier no longer stands.",
    removed > 0 && "It has been taken out of the waiting notes.",
    removed < recorded.length &&
      "Any of it that a commit has archived stays there: replace it with `whytrail log --supersedes`.",
  ];
  return {
    ...review,
    recorded: undefined,
    recorded_digest: undefined,
    withdrawal: withdrawal.filter(Boolean).join(" "),
  };
}

async function recordedIds({ home, id }: Run, repo: Repo, { input }: Review): Promise<string[]> {
  const noted = readEvents(home, id).filter((event) => event.type === "noted");
  const unnamed = noted.findLast(({ note }) => !note);
  // An older log has no ids, but each of its notes names the topic.
  const origin = `a review of "${oneLine(input.topic).slice(0, TOPIC_START)}`;
  const named = unnamed
    ? (await listNotes(repo)).filter(
        ({ source, text, time }) =>
          source === "run" && text.includes(origin) && Date.parse(time) <= Date.parse(unnamed.at),
      )
    : [];
  return [...noted.flatMap(({ note }) => note ?? []), ...named.map((note) => note.id)];
}
