// Words come only from `event_msg` lines, which are what the person saw. The model's own messages also hold summaries.
import type { ConversationEvent } from "../../transcript-types.ts";
import { timed, withoutThinking, withoutWords, written } from "../events.ts";
import { type Fields, fields, stringAt, text, textOf } from "../json.ts";
import type { Line, OpenFile } from "../open-file.ts";
import { Recent } from "../recent.ts";
import type { LineReader, TranscriptFile } from "../types.ts";
import { FIRST_LINE_BYTES, threadFacts } from "./first-line.ts";
import { callEvents, commandEvents, patchEdits } from "./tools.ts";

const OF_NO_USE =
  /^\{[^{]*"type":"(?:(?!event_msg"|response_item")|\w+","payload":\{"type":"(?:message|reasoning|agent_reasoning|token_count)")/;
const OUTPUT_OF = /"payload":\{"type":"\w+_call_output",[^{]*?"call_id":"([\w-]+)"/;
const PROPOSED_PLAN = /<proposed_plan>([\s\S]*?)(?:<\/proposed_plan>|$)/g;
/** What Codex sends in the person's name when they accept a plan. */
const ACCEPTS_PLAN = /^(?:please )?implement (?:the|this) plan(?:\.?$|:\n)/i;
/** A typed reply that only agrees. Any other word may change the plan. */
const ASSENT = new Set(
  "yes yep yeah y ok okay sure lgtm looks sounds good great go ahead for do it that this the plan please implement proceed approved thanks 好 好的 可以 行 同意 执行 开始 开始吧 执行吧 继续".split(
    " ",
  ),
);
const LONGEST_ASSENT = 60;

function acceptsPlan(prompt: string): boolean {
  if (ACCEPTS_PLAN.test(prompt)) return true;
  const words =
    prompt.length > LONGEST_ASSENT
      ? []
      : prompt
          .toLowerCase()
          .split(/[\s,.!，。！]+/)
          .filter(Boolean);
  return words.length > 0 && words.every((word) => ASSENT.has(word));
}

export function codexReader(file: TranscriptFile, opened: OpenFile): LineReader {
  const cwd = stringAt(opened.text(0, 4096), "cwd") ?? "";
  // A subagent's file may begin with a copy of its parent's history.
  const firstOrdinal =
    file.isSubagent && threadFacts(opened.text(0, FIRST_LINE_BYTES)).subagent_history_start_ordinal;
  const outputs = new Recent<Line>();
  /** Calls whose end Codex reported itself, which says more than their output does. */
  const reported = new Recent<true>();
  let turnsRolledBack = 0;
  let isPlanAccepted = false;

  function plan(words: string): ConversationEvent[] {
    const events = isPlanAccepted ? written("plan", words) : [];
    isPlanAccepted = false;
    return events;
  }

  function said(message: string): ConversationEvent[] {
    const words = withoutThinking(message);
    const proposed = [...words.matchAll(PROPOSED_PLAN)].at(-1)?.[1];
    return [...written("said", words.replace(PROPOSED_PLAN, "")), ...(proposed ? plan(proposed) : [])];
  }

  function prompted(words: string): ConversationEvent[] {
    isPlanAccepted = acceptsPlan(words.trim());
    turnsRolledBack = Math.max(0, turnsRolledBack - 1);
    return [{ kind: "prompted" }];
  }

  /** Newer versions write items, and older ones events with the same fields. */
  function fromEvent(event: Fields): ConversationEvent[] {
    switch (event.type) {
      case "UserMessage":
      case "user_message":
        return prompted(textOf(event.content ?? event.message));
      case "AgentMessage":
      case "agent_message":
        return said(textOf(event.content ?? event.message));
      case "Plan":
        return plan(text(event.text));
      case "FileChange":
      case "patch_apply_end":
        if (!event.changes) return [];
        reported.set(text(event.call_id ?? event.id), true);
        return (event.success ?? event.status === "completed") ? patchEdits(event.changes, cwd) : [];
      case "CommandExecution":
      case "exec_command_end":
        if (!event.command) return [];
        reported.set(text(event.call_id ?? event.id), true);
        return commandEvents(event);
      case "thread_rolled_back":
        if (typeof event.num_turns === "number" && event.num_turns > 0) turnsRolledBack += event.num_turns;
        return [];
      default:
        return [];
    }
  }

  function fromModel(item: Fields, line: Line): ConversationEvent[] {
    const id = text(item.call_id);
    if (text(item.type).endsWith("_call_output")) outputs.set(id, line);
    if (item.type !== "function_call" && item.type !== "custom_tool_call") return [];
    const output = outputs.take(id);
    if (reported.take(id) || !output) return [];
    return callEvents(item, cwd, () => fields(output.record().payload).output);
  }

  return (line) => {
    if (OF_NO_USE.test(line.head)) return [];
    const outputOf = OUTPUT_OF.exec(line.head)?.[1];
    if (outputOf) {
      outputs.set(outputOf, line);
      return [];
    }
    const { type, ordinal, timestamp, payload } = line.record();
    if (typeof ordinal === "number" && typeof firstOrdinal === "number" && ordinal < firstOrdinal) return [];
    const isRolledBack = turnsRolledBack > 0 || line.start >= (file.rewoundFrom ?? Number.POSITIVE_INFINITY);
    const body = fields(payload);
    let events: ConversationEvent[] = [];
    if (type === "event_msg") events = fromEvent(body.type === "item_completed" ? fields(body.item) : body);
    else if (type === "response_item") events = fromModel(body, line);
    if (isRolledBack) isPlanAccepted = false;
    return timed(isRolledBack ? withoutWords(events) : events, timestamp);
  };
}
