// Parsers of what other programs print or keep: agents' CLIs, gh, git's objects, and hook scripts.
import { createRedactor } from "@whytrail/redact";
import { redactedTail } from "../../packages/agents/src/call-errors.ts";
import { claude } from "../../packages/agents/src/cli/claude.ts";
import { codex } from "../../packages/agents/src/cli/codex.ts";
import { readConversation } from "../../packages/agents/src/cli/conversation.ts";
import type { Dialect } from "../../packages/agents/src/cli/dialect.ts";
import { gemini } from "../../packages/agents/src/cli/gemini.ts";
import { dropAddedNulls } from "../../packages/agents/src/cli/strict-schema.ts";
import { Transcript } from "../../packages/agents/src/cli/transcript.ts";
import { causeOfText } from "../../packages/agents/src/failure-cause.ts";
import { causeOfHttpError } from "../../packages/agents/src/http/errors.ts";
import { commitMessage, commitTime, parseCommit } from "../../packages/git/src/commit.ts";
import { readSigner } from "../../packages/git/src/signer.ts";
import { recordLines } from "../../packages/history/src/store/lines.ts";
import { renderTable } from "../../packages/history/src/store/table.ts";
import { readPageResponse } from "../../packages/import/src/github/response.ts";
import { parseBlame } from "../../packages/search/src/why/blame.ts";
import { hookLine, withOurLine, withoutOurLine } from "../../packages/setup/src/hooks/line.ts";
import { tryDecodeText } from "../../packages/system/src/text.ts";
import { judgeCommand } from "../../packages/workflow/src/gates/phase/commands.ts";
import { shownOutput } from "../../packages/workspace/src/commands/output.ts";
import type { Target } from "./samples.ts";
import { fixture, HISTORY } from "./samples.ts";

const redactor = createRedactor();
const FAILURES = [
  'API Error: 429 {"error": "rate limit"}\n    at f (a.js:1)\nunexpected status 401 Unauthorized\n',
];
const SIGNATURES = [
  "-----BEGIN SSH SIGNATURE-----\nU1NIU0lHAAAAAQAAABAAAAALc3NoLWVkMjU1MTkA\n-----END SSH SIGNATURE-----",
  "-----BEGIN PGP SIGNATURE-----\n\niBQEABYKAAAACgkQAQIDBAUGBwgAAA==\n-----END PGP SIGNATURE-----",
];
// As bytes, with lengths and without, so that the damage reaches the structure and not only its base64.
const CMS = [
  "301a06012aa01530130201013000310c300a02010130050201070500",
  "308006012aa0803080020101308000003180300802010130030201070000000000000000",
].map((hex) => Buffer.from(hex, "hex").toString("latin1"));
const armoured = (bytes: string): string =>
  `-----BEGIN SIGNED MESSAGE-----\n${Buffer.from(bytes, "latin1").toString("base64")}\n`;
const BLAME = `${"a".repeat(40)} 1 2 3\nauthor A\nsummary b\nprevious ${"b".repeat(40)} a.ts\nfilename "\\303\\251\\t.ts"\n`;
const COMMIT = `tree ${"a".repeat(40)}\nparent ${"b".repeat(40)}\nauthor A <a@example.com> 1 +0000\ncommitter A <a@example.com> 1 +0800\nencoding latin1\ngpgsig a\n b\n\nSubject\n`;
const PULLS =
  'HTTP/2.0 200 OK\r\nX-Ratelimit-Remaining: 0\r\nRetry-After: 1\r\n\r\n{"data":{"repository":{"pullRequests":{"totalCount":0,"pageInfo":{"hasNextPage":false,"endCursor":null},"nodes":[]}}},"errors":[{"message":"a"}]}';

function events(name: string, dialect: Dialect): Target {
  const read = (text: string): unknown => {
    const transcript = new Transcript(dialect);
    for (const line of text.split("\n")) {
      transcript.readStdout(line);
      transcript.readStderr(line);
    }
    return transcript.reply;
  };
  const recorded = (file: string): string =>
    fixture(`agents/src/cli/fixtures/${name}-${file}.jsonl`).slice(-1500);
  return [`events: ${name}`, [recorded("reply"), recorded("401")], read];
}

function readCommit(text: string): unknown {
  const commit = parseCommit("a", Buffer.from(text));
  return [commitMessage(commit), commitTime(commit)];
}

function readOutput(output: string): unknown {
  const result = {
    command: "npm test",
    ending: "exited",
    exit_code: 0,
    passed: true,
    duration_ms: 1,
  } as const;
  return [
    shownOutput([output], redactor),
    judgeCommand("test", { ...result, output: redactor.text(output) }),
  ];
}

function readTable(text: string): unknown {
  const history = Buffer.from(text);
  const table = renderTable(history, { redactor });
  return [recordLines(history), renderTable(history, { redactor, earlier: { table, history } })];
}

export const TOOL_TARGETS: Target[] = [
  ...Object.entries({ claude, codex, gemini }).map(([name, dialect]) => events(name, dialect)),
  [
    "agents: failures",
    FAILURES,
    (text) => [causeOfText(text), causeOfHttpError(400, text), redactedTail(text)],
  ],
  [
    "agents: JSON",
    ['{"v":1,"id":"a","totals":{},"a":[null]}'],
    (text) => [readConversation(text), dropAddedNulls(text, { type: "object", properties: {} })],
  ],
  ["gh's answers", [PULLS], (stdout) => readPageResponse({ exitCode: 1, stdout, stderr: stdout }, 0)],
  ["commit objects", [COMMIT], readCommit],
  ["signatures", SIGNATURES, readSigner],
  ["signatures: X.509", CMS, (bytes) => readSigner(armoured(bytes))],
  ["blame", [BLAME], parseBlame],
  ["command output", ["> a@1 test\n> echo a && exit 0\n\x1b[31mred\x1b[0m 1%\r2%\n"], readOutput],
  [
    "hook scripts",
    ['#!/bin/sh\n. "$(dirname "$0")/_/husky.sh"\n# a\nset -e\nexec a "$@"\n'],
    (text) => withoutOurLine(withOurLine(text, hookLine("post-commit", "team"))),
  ],
  ["history table", HISTORY, readTable],
  ["bytes", ["a é 中\r\n"], (text) => tryDecodeText(Buffer.from(text, "latin1"))],
];
