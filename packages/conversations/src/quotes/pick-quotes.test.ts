import { expect, test } from "vitest";
import { pickQuotes } from "./pick-quotes.ts";

const CAUSE = "The upload queue keeps its lock while a retry sleeps, so other uploads wait.";
const OTHER = "The invoice total is rounded per line, so the customer is charged a cent too much.";
const CODE = [
  "// Release the upload queue's lock before a retry sleeps, or other uploads wait.",
  "releaseLock();",
];
const SUBJECT = "Release the queue lock during retries";

const said = (text) => ({ kind: "said", text });
const plan = (text) => ({ kind: "plan", text });
const edit = (added = CODE, path = "/home/ann/shop/src/queue.ts") => ({
  kind: "edit",
  path,
  added,
  removed: [],
});
const prompted = { kind: "prompted" };
const pick = (events, message = `fix(queue): ${SUBJECT}`) =>
  pickQuotes(events, { files: ["src/queue.ts"], message });
const reasons = (...args) => {
  const { decisions, bugs } = pick(...args);
  return [...decisions.map(({ rationale }) => rationale), ...bugs.map(({ root_cause }) => root_cause)];
};

test.each([
  `## Root cause\n\n${CAUSE}\n\n## Tests\n\nThey pass.`,
  `**Root cause:** ${CAUSE}`,
  `Found it.\n\nRoot cause: ${CAUSE}`,
  `## What was wrong\n${CAUSE}`,
  `**Before:** It failed.\n**Root cause:** ${CAUSE}`,
  `**The Problem**: ${CAUSE}\r\n\r\n---\r\n\r\nDone.`,
  `### 🐛 Why\n${CAUSE.replace("while ", "while\n").replace("lock", "**lock**")}`,
  `1. **Cause**: ${CAUSE}\n2. Tests were added.`,
  `**Why:** ${CAUSE} Look at this:\n\`\`\`\nlock()\n\`\`\`\nMore.`,
  `**Why:** ${CAUSE} You said that the launch is on Friday. More.`,
  `**Why:** ${CAUSE} The user wants it by Friday.`,
  `**Why:** ${CAUSE} It came up in "make the uploads faster before our launch on Friday morning please".`,
  `**Why:** ${CAUSE}\n> make the uploads faster`,
  `**Why:** ${CAUSE}\nError: lock held by 10.0.0.7`,
  `**Why:** ${CAUSE} It ${"goes on and ".repeat(50)}ends.`,
])("only the reason is quoted of %j", (text) => {
  expect(reasons([said(text), edit()])).toEqual([CAUSE]);
});

test.each([
  CAUSE,
  `## Summary\n${CAUSE}`,
  `**Before:** ${CAUSE}`,
  `## Design decisions\n- ${CAUSE}`,
  `\`\`\`\nRoot cause: ${CAUSE}\n\`\`\``,
  `## Context\n${CAUSE}`,
  `**Problem** is that ${CAUSE}`,
  `\`\`\`\`md\n\`\`\`\n## Problem\n${CAUSE}\n\`\`\`\n\`\`\`\``,
  `## Problem\n> ${CAUSE}`,
  `## Problem\n    ${CAUSE}`,
  `## Problem\nThe user reported this: ${CAUSE}`,
  `## Problem\nMaybe ${CAUSE}`,
  `## Problem\n${OTHER}`,
  `## Problem\nI forgot that ${CAUSE}`,
  `### Option B: wait\n**Problem:** ${CAUSE}`,
])("nothing is quoted of %j", (text) => {
  expect(reasons([said(text), edit()])).toEqual([]);
});

const diagnosis = said(`**Root cause:** ${CAUSE}`);
const planned = plan(`# Plan: Free the queue lock\n\n## Context\n\n${CAUSE}\n\n## Steps\n\n1. Edit.`);

test.each([
  ["a report after the edit", [edit(), diagnosis], [CAUSE]],
  ["a diagnosis told twice", [diagnosis, edit(), diagnosis], [CAUSE]],
  ["a diagnosis that nothing followed", [edit(), prompted, diagnosis], []],
  ["a retracted diagnosis", [diagnosis, said("I was wrong about that."), edit()], []],
  ["a diagnosis retracted in Chinese", [diagnosis, edit(), said("我之前判断错了。")], []],
  ["a replaced plan", [planned, plan("# Another way"), edit()], []],
  [
    "a context that gives no motive",
    [plan("## Context\nThe upload queue has a lock and a retry that sleeps."), edit()],
    [],
  ],
  [
    "a review",
    [said(`### 1. Cents\n**Problem:** ${OTHER}\n### 2. Lock\n**Problem:** ${CAUSE}`), edit()],
    [CAUSE],
  ],
])("%s", (_, events, expected) => {
  expect(reasons(events)).toEqual(expected);
});

test.each([
  ["", [CAUSE]],
  [SUBJECT, [CAUSE]],
  ["Add logging", []],
  [`${SUBJECT}\n\nOther uploads had to wait while a retry slept with the lock kept.`, []],
])("with the message %j, a plan gives %j", (message, expected) => {
  expect(reasons([planned, edit()], message)).toEqual(expected);
});

test("a vague message keeps a plan that the edits carry out", () => {
  const steps = plan(`${planned.text}\nCall releaseLock, sleepFor and takeLock.`);
  expect(reasons([steps, edit([...CODE, "sleepFor(); takeLock();"])], "wip")).toEqual([CAUSE]);
});

test("a plan gives its title and the options that it turned down", () => {
  const text = `${planned.text}\n## Alternatives considered\n- **A lock for each upload** — it breaks the order.
- **Release the lock** (chosen): simple.\n## Why not sleep less?\nThe server bans fast retries.`;
  expect(pick([plan(text), edit()]).decisions).toMatchObject([
    {
      title: "Free the queue lock",
      rationale: CAUSE,
      source: "conversation",
      rejected_alternatives: [
        { option: "A lock for each upload", reason: "it breaks the order." },
        { option: "sleep less", reason: "The server bans fast retries." },
      ],
    },
  ]);
});

test("a problem, its cause and its fix are one bug, with no home path", () => {
  const text = `**Problem:** Other uploads wait in /home/ann/shop/src/queue.ts and /home/ann/tmp.
**Root cause:** ${CAUSE}\n**Fix:** Release the lock before the retry goes to sleep.`;
  expect(pick([said(text), edit()]).bugs).toMatchObject([
    {
      symptom: "Other uploads wait in src/queue.ts and ~/tmp.",
      root_cause: CAUSE,
      fix: "Release the lock before the retry goes to sleep.",
    },
  ]);
});

test.each(["## 根本原因\n", "**原因**：", "【根因】"])("Chinese under %j is quoted", (label) => {
  const cause = "上传队列在重试等待时没有释放锁，导致其他上传被阻塞。";
  const events = [
    said(`${label}${cause}你说周五要上线。`),
    edit(["// 上传队列在重试等待时释放锁，以免其他上传被阻塞"]),
  ];
  expect(reasons(events, "fix: 重试时释放锁")).toEqual([cause]);
});

const choice = (question) => ({
  kind: "choice",
  question,
  picked: [{ label: "Release it (Recommended)", description: "Other uploads need not wait." }],
  passedOver: [{ label: "Keep it", description: "Uploads stay in order." }],
});

test("a picked option is a decision, and the others are rejected", () => {
  expect(pick([choice("What should a retry do with the queue lock?"), edit()]).decisions).toMatchObject([
    {
      title: "What should a retry do with the queue lock? Release it",
      rationale: "Other uploads need not wait.",
      rejected_alternatives: [{ option: "Keep it: Uploads stay in order.", reason: "" }],
    },
  ]);
});

test.each([
  "Commit the queue lock fix now?",
  "Shall I proceed with the queue lock?",
  "queue lock 现在提交吗？",
])("%s is no decision", (question) => {
  expect(reasons([choice(question), edit()])).toEqual([]);
});

test("what went wrong before is a reason, and so is a decision with a purpose", () => {
  const harm = "Other uploads failed while a retry slept with the queue lock.";
  expect(reasons([edit(), said(`**Before:** ${harm}\n**After:** They pass.`)])).toEqual([harm]);
  const item = "- Release the lock before a retry, so that other uploads need not wait.";
  expect(reasons([edit(), said(`**Key design decisions:**\n- One queue.\n${item}`)])).toEqual([item]);
});

test.each([
  "You described a queue lock that stalls the Acme launch. Keep it?",
  'For "fix the queue lock before the Acme launch on Friday morning please", which?',
])("a question that holds the prompt is left out: %s", (question) => {
  expect(JSON.stringify(pick([choice(question), edit()], ""))).toMatch(/^(?!.*Acme).*need not wait/);
});
