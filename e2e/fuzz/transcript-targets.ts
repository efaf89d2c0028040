// Readers of what coding agents keep of a conversation, and send to a hook.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CODING_AGENTS, eventsNewestFirst } from "@whytrail/coding-agents";
import { readEdits } from "../../packages/coding-agents/src/edits/read.ts";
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

const applyEdits = (input: object, before: string): unknown =>
  readEdits(input, "/repo").map(({ apply }) => apply(before));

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
    "hook: patch",
    [
      "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@ f()\n x\n-y\n+z\n\n*** Add File: c\n+d\n*** End Patch",
    ],
    (command) => applyEdits({ command }, "f()\nx\ny\n"),
  ],
  [
    "hook: replacement",
    ["f()\n  x\n  y\n"],
    (text) => applyEdits({ path: "a", old_str: "x\ny", new_str: text }, text),
  ],
  [
    "hook: notebook",
    ['{"cells": [{"id": "a", "source": ["x"]}]}'],
    (text) => applyEdits({ notebook_path: "a", cell_id: "a", new_source: text }, text),
  ],
  [
    "transcript: shell",
    [SCRIPT],
    (text) => shellEvents(text, "/repo", { isOk: true, output: `Success. Updated ${text}` }),
  ],
];
