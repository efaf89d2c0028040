import { resolve } from "node:path";
import {
  loadRole,
  loadSetting,
  type Run,
  type RunKind,
  readArtifact,
  readEvents,
  requireAgents,
} from "@whytrail/engine";
import { errorCode, errorMessage, UserError, WrongCall } from "@whytrail/system";
import { readGiven } from "./bundle.ts";
import { checkOutputDir, copyArtifact } from "./copy.ts";
import { reviewNotes } from "./decisions.ts";
import { artifactText, renderReview } from "./documents.ts";
import { afterMessage, closed, newReview } from "./moves.ts";
import { newsOf } from "./news.ts";
import { AUTHOR } from "./prompts/author.ts";
import { REVIEWER } from "./prompts/reviewer.ts";
import { pauseQuestion, TYPE_QUESTION } from "./questions.ts";
import { resultOf } from "./result.ts";
import {
  messageSchema,
  type Review,
  type ReviewInput,
  type ReviewResult,
  reviewInputSchema,
  reviewResultSchema,
  TOPIC_TYPES,
} from "./schema.ts";
import { lastMove, moveName } from "./stored.ts";
import { writeSummary } from "./summary-file.ts";
import { DEFAULT_TYPE } from "./topic.ts";
import { playTurn } from "./turns.ts";
import { withoutStaleNotes } from "./withdraw.ts";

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

  async check(home, { deep, rounds, author, reviewer, files = [], output_dir }) {
    if (deep && rounds) throw new WrongCall("Give --deep or --rounds, not both.");
    requireAgents(home, [author, reviewer]);
    const setting = { ...home, ...loadSetting(home) };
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
      // They came while the review stood here, so they go before whatever it was about to do.
      const heard = messages.filter(({ after }) => after === before.moves);
      if (heard.length === 0 && review.next === "nothing") return resultIn(run, review);
      const moves = before.moves + 1;
      review = await run.step(moveName(moves), async () => {
        const after = heard.length > 0 ? heard.reduce(afterMessage, before) : await move(run, before);
        return { ...(await withoutStaleNotes(run, after)), moves };
      });
      for (const line of newsOf(before, review)) run.say(line);
      if (review.withdrawal && !before.withdrawal) run.say(review.withdrawal);
    }
  },
};

const resultIn = (run: Run, review: Review): ReviewResult => resultOf(review, review.outcome ?? "ended", run);

async function move(run: Run, review: Review): Promise<Review> {
  if (review.next === "artifact") return { ...review, next: "nothing", copy: deliver(run, review) };
  if (review.next === "user") {
    const { choice } = run.ask(pauseQuestion(review));
    if (choice === "continue") return afterMessage(review, { action: choice, after: review.moves });
    return closed(review, choice === "end" ? "ended" : "abandoned");
  }
  if (review.type) return playTurn(run, review, review.type);
  const { choice } = run.ask(TYPE_QUESTION);
  return { ...review, type: TOPIC_TYPES.find((type) => type === choice) ?? DEFAULT_TYPE };
}

function deliver(run: Run, review: Review): Review["copy"] {
  const result = resultIn(run, { ...review, copy: undefined });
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
