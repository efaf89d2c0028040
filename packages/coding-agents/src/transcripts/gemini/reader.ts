// A message is written again each time that it changes, so only its last copy is read. `$set` and `$patch` lines
// repeat the history in the form that the model gets, and are passed over.
import type { ConversationEvent } from "../../transcript-types.ts";
import { timed, withoutWords, written } from "../events.ts";
import { type Fields, fields, objects, parse, text, textOf } from "../json.ts";
import type { OpenFile } from "../open-file.ts";
import { Recent } from "../recent.ts";
import type { LineReader, TranscriptFile } from "../types.ts";
import { approvedPlanPath, toolEvents } from "./tools.ts";

const OF_NO_USE = /^\{(?:"\$(?:set|patch)"|[^{]*"type":"user","content":\[\{"functionResponse")/;
const MESSAGE_ID = /^\{"id":"([\w-]+)"/;
const NO_PROMPT = /^\s*(?:$|<(?:session_context|hook_context|state_snapshot|scratchpad)>)/;

export function geminiReader(file: TranscriptFile, opened: OpenFile): LineReader {
  const seen = new Recent<true>();
  /** The oldest message that a rewind took back. */
  let rewoundTo: string | undefined;
  /** An approval names only a file, which may have changed since. The plan is what the agent last wrote there. */
  let planPath: string | undefined;

  function fromCall(call: Fields): ConversationEvent[] {
    if (call.status !== "success") return [];
    if (rewoundTo === undefined) planPath = approvedPlanPath(call) ?? planPath;
    const { filePath, newContent } = fields(call.resultDisplay);
    if (planPath === undefined || filePath !== planPath) return toolEvents(call, file.folder);
    planPath = undefined;
    return fields(call.args).modified_by_user ? [] : written("plan", text(newContent));
  }

  function fromMessage(message: Fields): ConversationEvent[] {
    const id = text(message.id);
    if (seen.has(id)) return [];
    seen.set(id, true);
    let events: ConversationEvent[] = [];
    if (message.type === "user" && !NO_PROMPT.test(textOf(message.content))) events = [{ kind: "prompted" }];
    if (message.type === "gemini") {
      const calls = objects(message.toolCalls).toReversed().map(fromCall).reverse();
      // A reply is a string. A list of parts is history that was put back, and may hold thoughts.
      events = [...written("said", text(message.content)), ...calls.flat()];
    }
    if (rewoundTo !== undefined) events = withoutWords(events);
    if (rewoundTo === id) rewoundTo = undefined;
    return timed(events, message.timestamp);
  }

  if (file.path.endsWith(".json")) {
    // Older versions keep one document, which they write anew at each message.
    let isRead = false;
    return () => {
      if (isRead) return [];
      isRead = true;
      return objects(parse(opened.text(0, opened.size).trim()).messages)
        .reverse()
        .map(fromMessage)
        .reverse()
        .flat();
    };
  }

  return (line) => {
    const id = MESSAGE_ID.exec(line.head)?.[1];
    if (OF_NO_USE.test(line.head) || (id && seen.has(id))) {
      if (rewoundTo === id) rewoundTo = undefined;
      return [];
    }
    const record = line.record();
    if (typeof record.$rewindTo === "string") rewoundTo ??= record.$rewindTo;
    return typeof record.id === "string" ? fromMessage(record) : [];
  };
}
