import { createHash } from "node:crypto";
import {
  type Briefing,
  chooseAgentPair,
  citedEntries,
  composePrompt,
  gatherBriefing,
  loadRole,
  type ReplyForm,
  type Run,
  takeTurn,
} from "@whytrail/engine";
import type { Redacted } from "@whytrail/redact";
import { BUNDLE, gatherBundle } from "./material/bundle.ts";
import { digestFiles, type FileDigests, filesWithNewDigests } from "./material/file-digests.ts";
import { afterCritique, afterDefence, closeReview, type StoredTurnFacts } from "./moves.ts";
import { awaitsAuthor, changesDueInReview, isAgreed, trackPoints } from "./points.ts";
import { AUTHOR } from "./prompts/author.ts";
import { FOCUS } from "./prompts/focus.ts";
import { REVIEWER } from "./prompts/reviewer.ts";
import { errorQuestion } from "./questions.ts";
import { CRITIQUE, DEFENCE } from "./replies.ts";
import { summaryText } from "./report/documents.ts";
import type { Review, TopicType } from "./schema.ts";

interface Material {
  bundle: string;
  work?: string | undefined;
  briefing: Briefing;
  digest: string;
  /** Missing from an older run. */
  reviewed?: string[];
  files?: FileDigests;
}

interface Speaker<T> {
  name: "reviewer" | "author";
  step: string;
  reply: ReplyForm<T>;
  apply(review: Review, value: T, facts: StoredTurnFacts, changed: string[]): Review;
}

export function playTurn(run: Run, review: Review, type: TopicType): Promise<Review> {
  return review.next === "author"
    ? play(run, review, type, { name: "author", step: "answer", reply: DEFENCE, apply: afterDefence })
    : play(run, review, type, { name: "reviewer", step: "review", reply: CRITIQUE, apply: afterCritique });
}

/** Gathered again at each `continue`, since the user may have changed the code. */
async function loadMaterial(
  run: Run,
  { input, sitting, file_digests = [] }: Review,
  type: TopicType,
): Promise<Material> {
  const name = `material/${sitting.move}`;
  const stored = run.recall(name);
  if (stored) return stored.value as Material;
  return run.step(name, async () => {
    const { text, work, files, reviewed, unstaged } = await gatherBundle(run, input, type);
    const topic = { text: input.topic, files, bugs: type === "bug-analysis" };
    const briefing = await gatherBriefing(run.repo, topic, run.redactor);
    run.writeArtifact(BUNDLE, text);
    const watched = [...files, ...(input.files ?? []), ...file_digests.map(({ path }) => path)];
    const digest = createHash("sha1").update(text).digest("hex");
    return { bundle: text, work, briefing, reviewed, digest, files: digestFiles(run.cwd, watched, unstaged) };
  });
}

async function play<T>(run: Run, review: Review, type: TopicType, part: Speaker<T>): Promise<Review> {
  const material = await loadMaterial(run, review, type);
  const roles = { author: loadRole(run, AUTHOR), reviewer: loadRole(run, REVIEWER) };
  const role = roles[part.name];
  const chosen = [
    review.input.author ?? roles.author.agent,
    review.input.reviewer ?? roles.reviewer.agent,
  ] as const;
  const [author, reviewer] = chooseAgentPair(run.roster, chosen, ["claude", "codex"]);
  const changed = filesWithNewDigests(review.file_digests, material.files);
  const kept = review.conversations[part.name];
  const round = review.rounds.length + (part.name === "reviewer" ? 1 : 0);
  const prompt = (isResumed: boolean): Redacted<string> => {
    const hasRead = isResumed && kept?.material === material.digest;
    const bundle = isResumed ? `${BUNDLE}, which has changed since you read it` : BUNDLE;
    const text = composePrompt(run.redactor, {
      instructions: [
        role.instructions,
        FOCUS[type][part.name],
        turnInstructions(review, round, changed),
      ].join("\n\n"),
      briefing: material.briefing.text,
      material: {
        Topic: material.work && !hasRead ? review.input.topic : undefined,
        [bundle]: hasRead ? undefined : (material.work ?? material.bundle),
        "summary.md, the discussion so far":
          review.rounds.length > 0 || review.words ? summaryText(review) : undefined,
      },
      underReview: material.work ? [bundle] : undefined,
      reply: part.reply.instructions,
    });
    if (review.input.debug) run.say(`\n── to the ${part.name} ──\n${text}\n`);
    return text;
  };
  run.say(`Round ${round} of ${review.max_rounds}: the ${part.name}'s turn.`);
  const name = `round-${round}/${part.name}/${review.moves + 1}`;
  const turn = await takeTurn(run, name, {
    agent: part.name === "author" ? author : reviewer,
    step: part.step,
    access: "read",
    reply: part.reply,
    prompt: () => prompt(false),
    resume: kept && { agent: kept.agent, conversation: kept.id, prompt: () => prompt(true) },
  });
  if (!turn.ok) {
    const { choice } = run.ask(errorQuestion(review, part.name, turn));
    if (choice !== "retry") return closeReview(review, choice === "abandon" ? "abandoned" : "by-hand");
    // It may hold replies that could not be used.
    return { ...review, conversations: { ...review.conversations, [part.name]: undefined } };
  }
  const { ok, value, text, conversation: id, ...facts } = turn;
  const conversation = id ? { agent: facts.agent, id, material: material.digest } : undefined;
  const cited = new Map(
    [...review.cited, ...citedEntries(material.briefing, text)].map((entry) => [entry.id, entry]),
  );
  const conversations = { ...review.conversations, [part.name]: conversation };
  const seen = part.name === "reviewer" && { reviewed: material.reviewed, file_digests: material.files };
  return part.apply({ ...review, ...seen, conversations, cited: [...cited.values()] }, value, facts, changed);
}

function turnInstructions(review: Review, round: number, changed: readonly string[]): string {
  const { next, rounds } = review;
  const due = trackPoints(rounds).filter((item) =>
    next === "author" ? awaitsAuthor(item) : !isAgreed(item) && item.state !== "unanswered",
  );
  const hasChanged =
    next !== "author" && (changed.length > 0 || rounds.some((one) => one.changed_files?.length));
  const promised = hasChanged ? changesDueInReview(review) : [];
  const ids = [...due.map(({ id }) => id), ...promised].join(", ") || "none";
  return [
    `This is round ${round}. Points that await your ${next === "author" ? "answer" : "ruling"}: ${ids}.`,
    promised.length > 0 &&
      `The material has changed since the review began. Rule on ${promised.join(", ")} by the files as they are now: "agree" only if you see that it has been fixed, naming that file in your reason, and otherwise "insist".`,
    next === "author" &&
      (review.words || rounds.some(({ words }) => words)) &&
      "Give your whole position again, with each of the user's remarks worked in.",
  ]
    .filter(Boolean)
    .join(" ");
}
