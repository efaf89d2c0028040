import { resolve } from "node:path";
import {
  loadRole,
  loadRunConfig,
  type Run,
  type RunKind,
  readArtifact,
  readEvents,
  requireAgents,
} from "@whytrail/engine";
import { BadArguments, errorCode, errorMessage, UserError } from "@whytrail/system";
import { readGiven } from "./material/bundle.ts";
import { afterMessage, closeReview, newReview } from "./moves.ts";
import { AUTHOR } from "./prompts/author.ts";
import { REVIEWER } from "./prompts/reviewer.ts";
import { pauseQuestion, TYPE_QUESTION } from "./questions.ts";
import { checkOutputDir, copyArtifact } from "./report/copy.ts";
import { reviewNotes } from "./report/decisions.ts";
import { artifactText, renderReview } from "./report/documents.ts";
import { progressLines } from "./report/progress.ts";
import { buildReviewResult } from "./report/result.ts";
import { withdrawStaleReviewNotes } from "./report/withdraw.ts";
import {
  messageSchema,
  type Review,
  type ReviewInput,
  type ReviewResult,
  reviewInputSchema,
  reviewResultSchema,
  TOPIC_TYPES,
} from "./schema.ts";
import { lastMove, moveName } from "./storage/move-log.ts";
import { writeSummary } from "./storage/summary-file.ts";
import { DEFAULT_TYPE } from "./topic.ts";
import { playTurn } from "./turns.ts";

// Fields that hold paths, names and ids, which redaction must leave as they are.
const PATHS = ["files", "output_dir", "path", "artifact", "artifact_path", "copied_to"];
const NAMES = ["id", "agent", "conversations", "type", "next", "outcome", "status", "state", "severity"];

export const reviewKind: RunKind<ReviewInput, ReviewResult> = {
  name: "review",
  input: reviewInputSchema,
  result: reviewResultSchema,
  budget: { minutes: 60 },
  title: ({ topic }) => topic,
  verbatim: [...PATHS, ...NAMES, "material", "digest", "changed_files", "recorded_digest"],
  notes: reviewNotes,
  render: renderReview,
  document: (result, recorded) => ({ name: result.artifact, text: artifactText(result, recorded) }),

  async check(home, { deep, rounds, author, reviewer, files = [], output_dir }) {
    if (deep && rounds) throw new BadArguments("Give --deep or --rounds, not both.");
    requireAgents(home, [author, reviewer]);
    const setting = { ...home, ...loadRunConfig(home) };
    for (const role of [AUTHOR, REVIEWER]) loadRole(setting, role);
    if (output_dir !== undefined) checkOutputDir(resolve(home.cwd, output_dir));
    for (const path of files) {
      const { withheld, text } = await readGiven(setting, path, 1);
      if (withheld) throw new UserError(`${path} cannot be given to an agent. ${text}`);
    }
  },

  async execute(run, input) {
    let review = lastMove(readEvents(run.home, run.id)) ?? newReview(input);
    const messages = run.messages.flatMap((message) => messageSchema.safeParse(message).data ?? []);
    for (;;) {
      writeSummary(run.home, run.id, review);
      run.show(review);
      const before = review;
      // Messages that were sent after this move are applied before the review's own next step.
      const heard = messages.filter(({ after }) => after === before.moves);
      if (heard.length === 0 && review.next === "nothing") return currentResult(run, review);
      const moves = before.moves + 1;
      review = await run.step(moveName(moves), async () => {
        const after = heard.length > 0 ? heard.reduce(afterMessage, before) : await makeMove(run, before);
        return { ...(await withdrawStaleReviewNotes(run, after)), moves };
      });
      for (const line of progressLines(before, review)) run.say(line);
      if (review.withdrawal && !before.withdrawal) run.say(review.withdrawal);
    }
  },
};

const currentResult = (run: Run, review: Review): ReviewResult =>
  buildReviewResult(review, review.outcome ?? "ended", run);

async function makeMove(run: Run, review: Review): Promise<Review> {
  if (review.next === "artifact") return { ...review, next: "nothing", copy: writeDocument(run, review) };
  if (review.next === "user") {
    const { choice } = run.ask(pauseQuestion(review));
    if (choice === "continue") return afterMessage(review, { action: choice, after: review.moves });
    return closeReview(review, choice === "end" ? "ended" : "abandoned");
  }
  if (review.type) return playTurn(run, review, review.type);
  const { choice } = run.ask(TYPE_QUESTION);
  return { ...review, type: TOPIC_TYPES.find((type) => type === choice) ?? DEFAULT_TYPE };
}

function writeDocument(run: Run, review: Review): Review["copy"] {
  const result = currentResult(run, { ...review, copy: undefined });
  const { artifact } = result;
  const folder = review.input.output_dir;
  if (!artifact) return undefined;
  const earlier = readArtifact(run.home, run.id, artifact);
  const text = run.redactor.text(artifactText(result));
  run.writeArtifact(artifact, text);
  try {
    return folder === undefined ? undefined : copyArtifact(resolve(run.cwd, folder), artifact, text, earlier);
  } catch (error) {
    if (!errorCode(error)) throw error;
    return {
      note: `It could not be copied: ${errorMessage(error)}. Try \`whytrail review end --output-dir\`.`,
    };
  }
}
