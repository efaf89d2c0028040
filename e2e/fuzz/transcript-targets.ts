// Readers of what coding agents keep of a conversation.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CODING_AGENTS, eventsNewestFirst } from "@whytrail/coding-agents";
import { asLines, RECORDS, WHOLE_TURN } from "../../packages/coding-agents/src/transcripts/fixtures/write.ts";
import { shellEvents } from "../../packages/coding-agents/src/transcripts/shell.ts";
import type { Target } from "./samples.ts";

const SCRIPT = `(cd a && cat > b <<'E'\nx\nE\n); A=1 git -C . commit -m "$(echo 'y')" | tee # z\napply_patch '*** Add File: c\n+d'`;

function readTranscript(agent: "claude" | "codex" | "gemini", content: string): unknown {
  const folder = mkdtempSync(join(tmpdir(), "whytrail-fuzz-"));
  const file = { path: join(folder, "a.jsonl"), size: 0, modified: 0, isSubagent: false };
  const format = CODING_AGENTS[agent].transcripts;
  try {
    writeFileSync(file.path, content);
    return format && [...eventsNewestFirst(format, { files: [file] })];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const TRANSCRIPT_TARGETS: Target[] = [
  ...(["claude", "codex", "gemini"] as const).map(
    (agent): Target => [
      `transcript: ${agent}`,
      [asLines(RECORDS[agent](WHOLE_TURN))],
      (text) => readTranscript(agent, text),
    ],
  ),
  [
    "transcript: words",
    ["<think>a</think>b<proposed_plan>c</proposed_plan>"],
    (text) => readTranscript("codex", asLines(RECORDS.codex([{ is: "reply", text }]))),
  ],
  [
    "transcript: shell",
    [SCRIPT],
    (text) => shellEvents(text, "/repo", { isOk: true, output: `Success. Updated ${text}` }),
  ],
];
