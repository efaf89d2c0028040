import { findClaude, listClaude } from "./claude/files.ts";
import { claudeReader } from "./claude/reader.ts";
import { findCodex, listCodex } from "./codex/files.ts";
import { codexReader } from "./codex/reader.ts";
import { findGemini, listGemini } from "./gemini/files.ts";
import { geminiReader } from "./gemini/reader.ts";
import type { TranscriptFormat } from "./types.ts";

export const claudeTranscripts: TranscriptFormat = {
  find: findClaude,
  list: listClaude,
  reader: claudeReader,
};

export const codexTranscripts: TranscriptFormat = {
  find: findCodex,
  list: listCodex,
  reader: codexReader,
};

export const geminiTranscripts: TranscriptFormat = {
  find: findGemini,
  list: listGemini,
  reader: geminiReader,
};
