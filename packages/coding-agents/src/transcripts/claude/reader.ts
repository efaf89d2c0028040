import type { ConversationEvent } from "../../transcript-types.ts";
import { timed, withoutWords, written } from "../events.ts";
import { type Fields, fields, objects, text, textOf } from "../json.ts";
import type { Line } from "../open-file.ts";
import { Recent } from "../recent.ts";
import type { LineReader } from "../types.ts";
import { type ToolResult, toolEvents } from "./tools.ts";

/** Bookkeeping, which is most of a file. It is known by a `type` that comes before any nested object. */
const NO_MESSAGE = /^\{[^{]*?(?:"type":"(?!user"|assistant")|"attachment":\{)/;
const RESULT_OF = /"role":"user","content":\[\{(?:"type":"tool_result",)?"tool_use_id":"([\w-]+)"/;
const PROMPT_WITH_IMAGES = /"role":"user","content":\[\{"type":"(?:text|image)"/;
/** Claude Code writes these in the person's role. */
const NO_PROMPT =
  /^\s*(?:<(?:task-notification|local-command-|bash-std|system-reminder|teammate-message)|\[Request interrupted)/;

const blocksOf = (record: Fields): Fields[] => objects(fields(record.message).content);

function resultIn(line: Line | undefined, id: unknown): ToolResult | undefined {
  const record = line?.record() ?? {};
  const block = blocksOf(record).find((block) => block.tool_use_id === id);
  return block && { block, details: fields(record.toolUseResult) };
}

function isPrompt(record: Fields): boolean {
  if (record.isMeta || record.isCompactSummary || record.isSidechain) return false;
  return !NO_PROMPT.test(textOf(fields(record.message).content));
}

export function claudeReader(): LineReader {
  const results = new Recent<Line>();
  // A prompt names the line that it follows, or none ("") if it is the first. Any lines between the two were rewound.
  let follows: string | undefined;

  function fromAgent(record: Fields): ConversationEvent[] {
    if (record.isApiErrorMessage || record.isCompactSummary || fields(record.message).model === "<synthetic>")
      return [];
    return blocksOf(record).flatMap((block) => {
      if (block.type === "text") return written("said", text(block.text));
      if (block.type !== "tool_use") return [];
      const line = results.take(text(block.id));
      return toolEvents(block, text(record.cwd), () => resultIn(line, block.id));
    });
  }

  function fromUser(record: Fields, line: Line): ConversationEvent[] {
    const blocks = blocksOf(record).filter((block) => block.type === "tool_result");
    for (const block of blocks) results.set(text(block.tool_use_id), line);
    if (blocks.length > 0 || !isPrompt(record)) return [];
    if (record.parentUuid !== undefined) follows ??= text(record.parentUuid);
    // A plan that was approved with "clear context" opens the next conversation.
    return [{ kind: "prompted" }, ...written("plan", text(record.planContent))];
  }

  return (line) => {
    if (follows && (line.isTooLong || (line.includes(follows) && line.record().uuid === follows)))
      follows = undefined;
    if (NO_MESSAGE.test(line.head)) return [];
    const resultOf = RESULT_OF.exec(line.head)?.[1];
    if (resultOf) {
      results.set(resultOf, line);
      return [];
    }
    if (line.isTooLong) return PROMPT_WITH_IMAGES.test(line.head) ? [{ kind: "prompted" }] : [];
    const isRewound = follows !== undefined;
    const record = line.record();
    if (record.type !== "assistant" && record.type !== "user") return [];
    const events = record.type === "user" ? fromUser(record, line) : fromAgent(record);
    return timed(isRewound ? withoutWords(events) : events, record.timestamp);
  };
}
