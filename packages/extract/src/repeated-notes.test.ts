import { expect, test } from "vitest";
import { newBug, newDecision } from "./findings.ts";
import { extractMessage } from "./message/extract-message.ts";
import { withoutRepeatedNotes } from "./repeated-notes.ts";

const decision = newDecision({
  title: "Poll the queue",
  rationale: "Proxies drop long sockets.",
  source: "note",
});
const bug = newBug({
  symptom: "It hung",
  root_cause: "Uploads failed because the clock was off",
  source: "note",
});

test.each([
  ["feat: poll the queue\n\nProxies drop\nlong sockets.\n\n- update a.ts\n- add b.ts", []],
  ["feat: poll the queue because proxies drop long sockets", []],
  ["fix: sync first\n\nUploads failed because the clock was off", []],
  [
    "feat: poll\n\nProxies drop long sockets.\n\nIt also needs no second port.",
    ["It also needs no second port."],
  ],
  [
    "feat: poll\n\nDecision: Ping each minute\nReason: Proxies drop long sockets.",
    ["Proxies drop long sockets."],
  ],
  [
    "feat: poll\n\nReason: Proxies drop long sockets.\nRejected: SSE | the same",
    ["Proxies drop long sockets."],
  ],
  ["feat: poll\n\nReason: Proxies drop long sockets.\nRisk: more load", ["Proxies drop long sockets."]],
  ["feat: poll\n\nProxies drop long sockets.\n\nSee RFC 6455.", ["See RFC 6455."]],
])("beside the notes, %j keeps the reasons %j", (message, reasons) => {
  const said = extractMessage(message);
  expect(said.decisions).toHaveLength(1);
  const all = { ...said, decisions: [decision, ...said.decisions], bugs: [bug, ...said.bugs] };
  const { decisions, bugs } = withoutRepeatedNotes(all, message.split("\n")[0]);
  expect(decisions.map(({ rationale }) => rationale)).toEqual([decision.rationale, ...reasons]);
  expect(bugs).toEqual([bug]);
});

test("another symptom of a noted cause is kept", () => {
  const said = extractMessage(
    `fix: sync first\n\nBug: Tokens expired at once\nRoot cause: ${bug.root_cause}`,
  );
  const bugs = [bug, ...said.bugs];
  expect(bugs).toHaveLength(2);
  expect(withoutRepeatedNotes({ ...said, bugs }, "fix: sync first").bugs).toEqual(bugs);
});
