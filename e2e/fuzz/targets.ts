// The parsers to fuzz. A new one is a row: its name, some good input, and a call that reads any text.

import { type AgentSetting, CODING_AGENTS, type CodingAgentName } from "@whytrail/coding-agents";
import { extractMessage } from "@whytrail/extract";
import { normaliseEntry, RecordScanner, readTime } from "@whytrail/history";
import { createRedactor, redactLines } from "@whytrail/redact";
import { highlight } from "@whytrail/search";
import { readFrames } from "@whytrail/search/answer";
import { printable, UserError } from "@whytrail/system";
import { formatPreview } from "../../packages/capture/src/notes/preview.ts";
import { readBlocks } from "../../packages/capture/src/notes/text/blocks.ts";
import { readNote } from "../../packages/capture/src/notes/text/parse.ts";
import { parseRoundSummary } from "../../packages/debate/src/reply/parse.ts";
import { risksIn } from "../../packages/debate/src/reply/risks.ts";
import { classifyReport } from "../../packages/debug/src/judge-results/classify-report.ts";
import { judgeRed } from "../../packages/debug/src/judge-results/red-green.ts";
import { applyStyle } from "../../packages/drafting/src/message.ts";
import { findJson } from "../../packages/engine/src/reply/find-json.ts";
import { projectConfigSchema } from "../../packages/history/src/config-schema.ts";
import { withTrailers } from "../../packages/history/src/store/trailers.ts";
import { readDecisionRecord } from "../../packages/import/src/adr/record.ts";
import { cleanDescription, readDescription } from "../../packages/import/src/github/description.ts";
import { filesNamedIn, identifiersIn, optionsIn } from "../../packages/review/src/material/sources.ts";
import { CRITIQUE, DEFENCE } from "../../packages/review/src/replies.ts";
import { inferType } from "../../packages/review/src/topic.ts";
import { wrap } from "../../packages/search/src/answer/wrap.ts";
import { readMessage } from "../../packages/search/src/build/commits/message-facts.ts";
import { entryType, listedPaths } from "../../packages/search/src/build/entries/entry-text.ts";
import { markdownText } from "../../packages/search/src/markdown/text.ts";
import { parseQuery } from "../../packages/search/src/text/parse-query.ts";
import { quoteComments } from "../../packages/search/src/why/quote-comments.ts";
import { BrokenConfig, type ConfigFile } from "../../packages/setup/src/agents/config-file.ts";
import { editorOf } from "../../packages/setup/src/agents/settings.ts";
import { checkSettings } from "../../packages/system/src/check-settings.ts";
import { checkDeliverables } from "../../packages/workflow/src/deliverables/check.ts";
import { handoffFor } from "../../packages/workflow/src/deliverables/handoff.ts";
import { projectPath } from "../../packages/workflow/src/gates/review/findings.ts";
import { REVIEW } from "../../packages/workflow/src/gates/review/replies.ts";
import { titleAndBody } from "../../packages/workflow/src/publish/text.ts";
import { readTestCounts } from "../../packages/workspace/src/commands/test-counts.ts";
import { findWeakening } from "../../packages/workspace/src/weakened-tests/find-weakening.ts";
import { extractFrom, parsePatch, readDecidedLines } from "./diffs.ts";
import { FILE_TARGETS } from "./file-targets.ts";
import { REJECTED_TARGETS } from "./rejected-targets.ts";
import type { Target } from "./samples.ts";
import * as good from "./samples.ts";
import { TEXT_TARGETS } from "./text-targets.ts";
import { TOOL_TARGETS } from "./tool-targets.ts";
import { TRANSCRIPT_TARGETS } from "./transcript-targets.ts";

const redactor = createRedactor({ deny: ["corp-*-key", "a a b"], allow: ["a*1"] });
const OUTPUTS = ["cargo", "go-verbose", "jest", "mocha", "node-tap", "pytest", "unittest", "vitest"].map(
  (runner) => good.fixture(`workspace/src/commands/fixtures/${runner}.txt`),
);

function firstSetting(agent: CodingAgentName, kind: AgentSetting["kind"]): ConfigFile {
  const setting = CODING_AGENTS[agent].settings.find((one) => one.kind === kind);
  if (!setting) throw new Error(`${agent} has no ${kind}`);
  return editorOf(setting);
}

function readHistoryLines(text: string): unknown {
  const scanner = new RecordScanner();
  return [...text.split("\n").flatMap((line) => scanner.push(line)), ...scanner.end()].map((record) => {
    const read = "fields" in record ? normaliseEntry(record.fields) : record;
    return "entry" in read && [entryType(read), listedPaths(read)];
  });
}

function readNotes(text: string): unknown {
  const blocks = readBlocks(text);
  const notes = blocks.map((block) => readNote(block, "main", redactor));
  return [formatPreview(notes), JSON.stringify(notes)];
}

function readReply(text: string): unknown {
  const reply = {
    text,
    ...findJson(text, { prompt: text.slice(0, -2), schema: CRITIQUE.schema }),
  } as Parameters<typeof REVIEW.read>[0];
  return [CRITIQUE, DEFENCE, REVIEW].map((form) => form.read(reply));
}

function judgeOutput(output: string): unknown {
  return judgeRed({ ending: "exited", exit_code: 1, output, tests: readTestCounts(output) });
}

const editing = (file: ConfigFile) => (text: string) =>
  file.state(text) === "absent" && file.remove(file.add(text));

const weakening = (path: string, sample: string) => (text: string) =>
  findWeakening(
    [
      { path, before: sample, after: text },
      { path, before: text, after: `${sample}${text}` },
    ],
    { commands: ["npm test"] },
  );

export const TARGETS: Target[] = [
  ["history lines", good.HISTORY, readHistoryLines],
  ["dates", ["2026-04-16T19:41:35.5+08:00", "Thu Apr 16 19:41:35 2026 +0800", "16/04/2026 10:00"], readTime],
  ["notes", good.NOTES, readNotes],
  ["message: extraction", good.MESSAGES, extractMessage],
  ["message: index", good.MESSAGES, readMessage],
  ["message: trailers", good.MESSAGES, (text) => withTrailers(text, "019d95c4", [])],
  ["message: restyling", good.MESSAGES, (text) => applyStyle(text, { emoji: true }, "fix")],
  ["decision records", good.RECORDS, (text) => readDecisionRecord("0001-a.md", text)],
  ...["rst", "adoc"].map(
    (type): Target => [
      `decision records: ${type}`,
      good.RECORDS,
      (text) => readDecisionRecord(`a.${type}`, text),
    ],
  ),
  ...Object.entries(good.SOURCES).map(
    ([path, sample]): Target => [
      `why: comments in ${path}`,
      [sample],
      (text) => quoteComments(path, { lines: text.split("\n"), spans: [] }, { start: 1, end: 50 }, redactor),
    ],
  ),
  ["pull requests", good.RECORDS, (text) => readDescription("a", cleanDescription(text, new Set()))],
  ["diff: patch", ["--- a/a\n+++ b/a\n@@ -1,2 +1 @@ f\n-a\n+b\n c\n\\ No newline\n"], parsePatch],
  ...Object.entries(good.SOURCES).map(
    ([path, sample]): Target => [`diff: ${path}`, [sample], (text) => extractFrom(path, sample, text)],
  ),
  ...Object.entries(good.SOURCES)
    .slice(0, 4)
    .map(
      ([path, sample]): Target => [
        `decided lines: ${path}`,
        [sample],
        (text) => readDecidedLines(path, sample, text),
      ],
    ),
  [
    "queries",
    ['why not "redis streams" -cache deploy* src/a.ts fooBar 队列'],
    (text) => parseQuery(text, true),
  ],
  ["highlighting", good.MESSAGES, (text) => highlight(text, 'postgres "one backup" 数据库')],
  ["showing text", good.MESSAGES, (text) => [markdownText(text), wrap(text, 80), printable(text)]],
  ["stack traces", good.TRACES, (text) => [readFrames(text), classifyReport(text, () => false)]],
  ["reply: debate", good.DEBATE, (text) => [parseRoundSummary(text), risksIn(text)]],
  ["reply: JSON", good.REPLIES, readReply],
  ["reply: paths", ["`./src/a.js:1-2`", "a./b /.git"], (text) => projectPath(text, ["src/a.js"])],
  [
    "review topics",
    ["Do not fix the bug in `src/a.js`: fooBar or Redis?\n1. Rows\n- Streams\n"],
    (text) => [inferType(text), optionsIn(text), identifiersIn(text), filesNamedIn(text, ["src/a.js"])],
  ],
  ["test output", OUTPUTS, judgeOutput],
  ...Object.entries(good.TESTS).map(
    ([path, sample]): Target => [`weakening: ${path}`, [sample], weakening(path, sample)],
  ),
  ["workflow: spec", good.DELIVERABLES, (text) => checkDeliverables("spec", () => text)],
  ["workflow: plan", good.DELIVERABLES, (text) => handoffFor("dev", "a", () => text)],
  ["workflow: pr", good.DELIVERABLES, titleAndBody],
  [
    "workflow: cases",
    good.CASES,
    (text) => checkDeliverables("plan", (file) => (file.endsWith(".json") ? text : undefined)),
  ],
  ["settings: project", good.SETTINGS, (text) => checkSettings(projectConfigSchema(), text)],
  [
    "settings: MCP",
    ['{\n  "mcpServers": {"a": {"args": ["b"]}}\n}\n'],
    editing(firstSetting("claude", "json-server")),
  ],
  [
    "settings: hook",
    ['{"version": 1, "hooks": {"beforeShellExecution": [{"command": "a"}]}}'],
    editing(firstSetting("cursor", "json-hook")),
  ],
  [
    "settings: codex",
    ['a = [1] # why\n[mcp_servers.b]\nc = { d = "e" }\n'],
    editing(firstSetting("codex", "toml-server")),
  ],
  ["redactor: text", good.SECRETS, redactor.text],
  ["redactor: lines", good.SECRETS, (text) => redactLines(text, redactor)],
  ...TEXT_TARGETS,
  ...TOOL_TARGETS,
  ...TRANSCRIPT_TARGETS,
  ...FILE_TARGETS,
  ...REJECTED_TARGETS,
];

/** Reads the text. Refusing it in words meant for the user is no fault; any other error is thrown on. */
export function feed([, , read]: Target, text: string): void {
  try {
    read(text);
  } catch (error) {
    if (!(error instanceof UserError || error instanceof BrokenConfig)) throw error;
  }
}
