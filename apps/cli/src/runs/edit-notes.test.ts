import { expect, test } from "vitest";
import { readNotes } from "./edit-notes.ts";

test.each(['[{"decision": "a // b",},]', '// mine\r\n[{"decision": "a // b"} /* , {"bug": "x"} */]'])(
  "%j is read as clean JSON is",
  (text) => expect(readNotes(text)).toEqual([{ decision: "a // b" }]),
);

test("an emptied file leaves every note out", () => expect(readNotes("\n")).toEqual([]));

test.each([
  ['[\n{"decision": “a”}]', "line 2 is not valid JSON"],
  ['[{"decision": "a"}, "b"]', "in note 2, the fields must be in braces"],
  ['[{"decision": "a"}, {"decision": " ", "rejected": [], "files": ["a"]}]', "in note 2, nothing is said"],
  ['[{"why": "a"}]', '"why" is not a field. Use text, decision, reason'],
  ['[{"bug": "a", "tests": ["npm test"]}]', '"tests" must be a list, each with'],
])("%j is refused with its cause", (text, cause) => expect(() => readNotes(text)).toThrow(cause));
