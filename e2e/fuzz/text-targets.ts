// What reads or reshapes people's and models' text on its way to a page, a prompt or a name.
import { ownProse, pickQuotes, stretchOfCommit, withoutHomePaths } from "@whytrail/conversations";
import { excerpt, oneLine, shorten } from "@whytrail/system/wording";
import { isRoutineMessage } from "../../apps/cli/src/agent-hook/ask/routine.ts";
import { readGitSteps } from "../../apps/cli/src/agent-hook/shell/git-steps.ts";
import { parseDiffText } from "../../apps/web/src/lib/diff/text.ts";
import { isQuickToParse } from "../../apps/web/src/lib/runs/parsable.ts";
import { unwrap } from "../../apps/web/src/lib/unwrap.ts";
import { composeNote } from "../../packages/capture/src/notes/text/compose.ts";
import { checkEvidence } from "../../packages/debug/src/judge-results/evidence.ts";
import { findQuote } from "../../packages/drafting/src/distil/answer.ts";
import { blockQuote, bullets, fenced } from "../../packages/engine/src/markdown.ts";
import { unusedMessageLines } from "../../packages/entry-builder/src/unused-lines.ts";
import { readTrailers, withoutTrailers } from "../../packages/history/src/store/trailers.ts";
import { linePrints } from "../../packages/import/src/conversations/line-prints.ts";
import { escapeAsData } from "../../packages/search/src/answer/frame.ts";
import { splitByTokens } from "../../packages/search/src/answer/tokens.ts";
import { findWords } from "../../packages/search/src/text/tokens.ts";
import { alignLines } from "../../packages/search/src/why/align-lines.ts";
import { commentFinder } from "../../packages/search/src/why/comments.ts";
import { readFrames } from "../../packages/search/src/why/trace/frames.ts";
import { locateFrames } from "../../packages/search/src/why/trace/locate.ts";
import { summarizePhase } from "../../packages/workflow/src/deliverables/summary.ts";
import { slugOf } from "../../packages/workflow/src/state/naming.ts";
import { parseIssueRef } from "../../packages/workspace/src/github/issues.ts";
import { scriptsNamedBy } from "../../packages/workspace/src/weakened-tests/scripts.ts";
import type { Target } from "./samples.ts";
import { DELIVERABLES, MESSAGES, SOURCES, TRACES, unredacted } from "./samples.ts";

const CODE = SOURCES["a.ts"] ?? "";
const DIFF =
  'diff --git a/a "b/b c"\nrename from a\nrename to "b c"\n--- a/a\n+++ b/b\n@@ -1,2 +1 @@ f\n-a\n+b\n c\n\\ No newline\n';

const COMMAND_LINES = [
  `cd a && git add b/{c,d} && git commit -m "$(cat <<'EOF'\nfix: e\n\nf\nEOF\n)"`,
  `m=$(mktemp); printf '%s\\n' a "$m" > "$m"; env A=1 bash -lc 'git -C b commit -F -' < "$m" | tail -1`,
];

function readEvidence(quote: string): unknown {
  const sources = { read: () => quote, outputs: [quote] };
  return [
    checkEvidence({ source: "file", file: "a", line: 1, quote }, sources),
    checkEvidence({ source: "file", file: quote, line: 1, quote: "const a = b" }, sources),
  ];
}

function readSource(text: string): unknown {
  const lines = text.split("\n");
  return [commentFinder(lines)(text), alignLines(CODE.split("\n"), lines)];
}

const PASSAGES = [
  "# Plan: Free the lock\n## Context\nThe lock is never freed, so uploads wait:\n- one\n```\na\n```\n## Alternatives\n- **A queue** — too slow.\n",
  '**Root cause:** The lock in `a.ts` is never "freed", so uploads wait.\n1. **Fix**: Free it.\n【原因】锁没有释放。\n',
];

function quotePassage(text: string): unknown {
  const options = [{ label: text, description: text }];
  return pickQuotes(
    [
      { kind: "plan", text },
      { kind: "said", text },
      { kind: "choice", question: text, picked: options, passedOver: options },
      { kind: "edit", path: "/home/a/b/a.ts", added: [text], removed: [] },
    ],
    { files: ["a.ts"], message: "Free the lock" },
  );
}

function matchLines(text: string): unknown {
  const added = text.split("\n");
  const files = [
    { path: "a.ts", hunks: [{ lines: added.map((text) => ({ kind: "added" as const, text })) }] },
  ];
  const edit = { kind: "edit" as const, path: "/b/a.ts", added, removed: added.slice(0, 1) };
  return [linePrints(added, edit.removed), stretchOfCommit([edit], { files }, "/b")];
}

export const TEXT_TARGETS: Target[] = [
  ["conversations: quotes", PASSAGES, quotePassage],
  ["conversations: prose for a model", PASSAGES, ownProse],
  ["conversations: edited lines", ['import a from "a";\nconst limit = readLimit(a, "b");\n}\n'], matchLines],
  ["conversations: a model's quotes", PASSAGES, (text) => findQuote(text, text.slice(5, 80))],
  [
    "conversations: home paths",
    ["/home/a/b/c file:///C:/Users/A B/c \\\\a\\Users\\b projects/-Users-a-b ~a/b"],
    (text) => withoutHomePaths(text, "/home/a/b"),
  ],
  ["notes: writing", MESSAGES, (text) => composeNote({ text, decision: text, files: [text] }, unredacted)],
  [
    "message: the rest",
    MESSAGES,
    (text) => [readTrailers(text), withoutTrailers(text), unusedMessageLines(text.split("\n"), "a")],
  ],
  ["agents: command line", COMMAND_LINES, (text) => [readGitSteps(text, "/nowhere"), isRoutineMessage(text)]],
  ["words to index", MESSAGES, findWords],
  ["shortening", MESSAGES, (text) => [excerpt(text, 90), oneLine(text, 90), shorten(text, 90), slugOf(text)]],
  ["text for agents", MESSAGES, (text) => [escapeAsData(text), [...splitByTokens(text, 250)]]],
  ["text in reports", DELIVERABLES, (text) => [fenced(text), blockQuote(text), bullets([text])]],
  ["workflow: digest", DELIVERABLES, (text) => summarizePhase("spec", () => text)],
  ["dashboard: text", MESSAGES, (text) => [unwrap(text), isQuickToParse(text)]],
  ["dashboard: diff", [DIFF], parseDiffText],
  ["why: source", [CODE], readSource],
  ["why: frames", TRACES, (text) => locateFrames(readFrames(text), ["src/a b.js", "a.py", "com/a/B.java"])],
  ["evidence", ["const a = [REDACTED] \x1b[1m../b\n"], readEvidence],
  [
    "references",
    ["https://github.com/a/b/issues/1#c", "a/b#1", "npm run a && pnpm -r b -- c"],
    (text) => [parseIssueRef(text), scriptsNamedBy(text)],
  ],
];
