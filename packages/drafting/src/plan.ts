import { type NoteInput, requireInitialised } from "@whytrail/capture";
import { diffText, jsonReply } from "@whytrail/engine";
import { extractMessage } from "@whytrail/extract";
import { git, gitRecords, type Repo } from "@whytrail/git";
import { projectRedactor } from "@whytrail/history";
import { isSecretsFile } from "@whytrail/redact";
import { UserError } from "@whytrail/system";
import { type AgentChoice, askAdviser, DIFF_BYTES, findAdviser } from "./adviser.ts";
import { listChanges } from "./changes.ts";
import { draftFromDiff } from "./from-diff.ts";
import { draftSchema, inferenceToNotes, shortenField } from "./inference.ts";
import { mainLanguage } from "./language.ts";
import { applyStyle, formatMessage, type MessageStyle, proseBody, SCOPE } from "./message.ts";
import { COMMITTER } from "./prompts/committer.ts";
import { withoutRepeatedReasons } from "./repeated-reasons.ts";
import { type Split, suggestSplit } from "./split.ts";
import { stagedNotes } from "./staged-notes.ts";
import { readStagedState, type StagedState } from "./staged-state.ts";

export interface DraftRequest extends MessageStyle {
  all?: boolean | undefined;
  amend?: boolean | undefined;
  message?: string | undefined;
  /** Without it, no agent is called. */
  agent?: AgentChoice | undefined;
  signal?: AbortSignal | undefined;
  onNotice?: ((text: string) => void) | undefined;
}

export interface CommitPlan {
  staged: StagedState;
  all: boolean;
  amend: boolean;
  /** False without `.context/`, where there is no entry to make. */
  capturing: boolean;
  message: string;
  writer: "user" | "diff" | "model";
  /** The agent that answered, or failed. */
  agent?: string;
  agentProblem?: string;
  inferred: NoteInput[];
  /** The model gave no decision, and its message would be read as one. */
  onlyDescribes?: boolean;
  split: Split | undefined;
}

const LOG = ["log", "--no-show-signature", "--encoding=UTF-8"];
const FORM = jsonReply(draftSchema, ({ subject }) =>
  /\p{L}/u.test(subject) ? undefined : "it has no subject",
);

/** Drafts a commit, and changes nothing. An amend keeps its message, and only what it adds is looked at. */
export async function draftCommit(repo: Repo, request: DraftRequest): Promise<CommitPlan> {
  const { all = false, amend = false, onNotice } = request;
  const adviser = request.agent && findAdviser(repo, COMMITTER, request.agent);
  const redactor = adviser?.redactor ?? projectRedactor(repo);
  const staged = await readStagedState(repo, all);
  if (staged.isEmpty && !amend) {
    throw new UserError(
      all
        ? "No tracked file has changed. `git add` any new files."
        : "Nothing is staged. `git add` some files, or pass --all.",
    );
  }
  const changes = await listChanges(repo, staged.head, staged.tree);
  const files = changes.map(({ path }) => path);
  for (const { path, status } of changes) {
    if (status === "added" && isSecretsFile(path) && !path.startsWith(".context/"))
      onNotice?.(`${redactor.text(path)} looks like a file of secrets, and is in this commit.`);
  }
  const capturing = await requireInitialised(repo).then(
    () => true,
    () => false,
  );
  const notes = await stagedNotes(repo, staged, amend);
  const subjects = staged.head
    ? await gitRecords(repo.root, [...LOG, "-50", "--no-merges", "--format=%s", staged.head, "--"])
    : [];
  const language = mainLanguage(subjects);
  const seen = draftFromDiff(
    changes.map((change) => ({ ...change, path: redactor.text(change.path) })),
    notes,
    language,
  );
  const said =
    request.message ??
    (amend ? await git(repo.root, [...LOG, "-1", "--format=%B", "HEAD", "--"]) : undefined);
  const plan: CommitPlan = {
    ...{ staged, all, amend, capturing, inferred: [], split: suggestSplit(changes) },
    message: said === undefined ? formatMessage(seen, request) : applyStyle(said, request, seen.type),
    writer: said === undefined ? "diff" : "user",
  };
  if (!adviser || changes.length === 0 || (said !== undefined && !capturing)) return plan;

  const agent = adviser.agent.name;
  onNotice?.(`Sending the redacted diff to ${agent}. --no-agent keeps it on this machine.`);
  const material = {
    "Recent subjects": subjects.map((subject) => redactor.text(subject).slice(0, 120)).join("\n"),
    "Their language": language === "Chinese" ? language : undefined,
    "The type that the author chose": request.type,
    "The author's message": said,
    "Notes for this commit": notes.map(({ text }) => text).join("\n\n"),
    Diff: await diffText(repo, { from: staged.head, to: staged.tree }, { maxBytes: DIFF_BYTES, redactor }),
  };
  const advice = await askAdviser(
    adviser,
    { step: "commit", topic: { text: said ?? "", files }, material, form: FORM },
    request.signal,
  );
  if (!advice.ok) return { ...plan, agent, agentProblem: advice.reason };
  const { type, scope, subject, motive, impact } = advice.value;
  const advised = (message: string): CommitPlan => {
    const known = [extractMessage(message), ...notes.map(({ findings }) => findings)];
    const inferred = capturing ? inferenceToNotes(withoutRepeatedReasons(advice.value, message, known)) : [];
    return { ...plan, agent, message, inferred };
  };
  if (said !== undefined) return advised(plan.message);
  const draft = {
    type,
    subject,
    scope: SCOPE.test(scope) ? scope : "",
    body: proseBody([motive, impact].map(shortenField)),
  };
  const message = formatMessage(draft, request);
  const decides = inferenceToNotes({ ...advice.value, bugs: [] }).length > 0;
  const onlyDescribes = capturing && !decides && extractMessage(message).decisions.length > 0;
  return { ...advised(message), writer: "model", onlyDescribes };
}
