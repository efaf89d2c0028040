import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CODING_AGENTS, type ConversationEvent, eventsNewestFirst } from "@whytrail/coding-agents";

/** The events of a checkpoint's transcript, or nothing if the clone lacks it. */
export function readEvents(clone: string, blob: string, scratch: string): ConversationEvent[] | undefined {
  const { status, stdout, error } = spawnSync("git", ["-C", clone, "cat-file", "blob", blob], {
    maxBuffer: 2 ** 30,
  });
  if (error) throw error;
  if (status !== 0) return undefined;
  // Every transcript has the same name there, and Gemini's is one indented object.
  const isGemini = stdout.toString("utf8", 0, 2) === "{\n";
  const file = join(scratch, isGemini ? "transcript.json" : "transcript.jsonl");
  writeFileSync(file, stdout);
  const format = CODING_AGENTS[isGemini ? "gemini" : "claude"].transcripts;
  const files = [{ path: file, size: stdout.length, modified: 0, isSubagent: false }];
  return format && [...eventsNewestFirst(format, { files })].reverse();
}
