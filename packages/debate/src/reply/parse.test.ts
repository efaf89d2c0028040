import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shouldStop } from "../stop.ts";
import { parseRoundSummary } from "./parse.ts";
import { risksIn } from "./risks.ts";

const RUNS = { seed: 5, numRuns: 200 };
const ends = (reply: string) =>
  shouldStop([parseRoundSummary("PROPOSE: a queue"), parseRoundSummary(reply)], 5) === "no-critical";

describe("labels", () => {
  test.each([
    "STATUS: ok\nPROPOSE: a queue\nNOTES: n",
    "**STATUS**: ok\n**PROPOSE:** a queue\n__Notes__: n",
    "- status: ok\n- **Propose**: a queue\n* notes : n",
    "1. STATUS: ok\n2. PROPOSE: a queue\n3) NOTES: n",
    "## Status\nok\n\n## Proposal\n\na queue\n### NOTES: n",
    "**STATUS: ok**\n**PROPOSE**\na queue\n[NOTES]: n",
    "状态：ok\n**提议**：a queue\n【备注】n",
    "\ufeffSTATUS：ok\r\nPROPOSE：a queue\r\nNOTES：n\r\n",
    "`STATUS:` ok\n`PROPOSE`: a queue\n\n---\nNOTES（备注）: n",
    "Sure! Here it is:\r\n```\r\nSTATUS: ok\r\nPROPOSE: a queue\r\nNOTES: n\r\n```\r\nHope it helps.",
    "Here is my reply.\n\nSTATUS: ok\nPROPOSE: a queue\nNOTES: n",
    "```text\nSTATUS: ok\nPROPOSE: a queue\nNOTES: n\n```",
    "<think>\nPROPOSE: a draft\n</think>\nSTATUS: ok\nPROPOSE: a queue\nNOTES: n",
    "\n    STATUS: ok\n    PROPOSE: a queue\n    NOTES: n",
    "\n    PROPOSE: a queue\n    NOTES: n\n    STATUS: ok",
  ])("%j", (reply) => {
    expect(parseRoundSummary(reply)).toMatchObject({
      parsed: true,
      status: "ok",
      propose: "a queue",
      notes: "n",
    });
  });

  test.each([
    "one\n\ntwo: three",
    "see\n```yaml\nstatus: 200\nnotes: []\n```\nabove",
    "you said\n> CHALLENGE: slow",
    "in turn\n- Challenge: slow\n- Response: cache it",
    "one\nNote: two",
    "columns\n- status: open or done\n`notes`: text\nand a lock",
    "接受\n方案：加锁\n说明：很快",
    "fields\n  - status: open or done",
  ])("a value keeps its lines: %j", (value) => {
    const { length, ...summary } = parseRoundSummary(`RESPOND: ${value}\nNOTES: n`);
    expect(summary).toEqual({ parsed: true, respond: value, notes: "n" });
  });

  test.each([
    "",
    "LGTM",
    "I propose: a queue",
    '{"verdict": "none"}',
    "<think>\nVERDICT: none",
    "> PROPOSE: x",
  ])("%j has none", (reply) =>
    expect(parseRoundSummary(reply)).toEqual({ parsed: false, length: reply.length }),
  );

  test("an architect's conclusion stays in its plan", () => {
    expect(parseRoundSummary("提议：两种做法\n结论：用队列").propose).toBe("两种做法\n结论：用队列");
  });

  test("the plan as restated after the notes belongs to the response", () => {
    expect(parseRoundSummary("RESPOND: yes\nNOTES: n\nPlan now: lock").respond).toBe("yes\nPlan now: lock");
  });

  test("a placeholder is no content, and length counts characters", () => {
    expect(parseRoundSummary("PROPOSE: <your plan>")).toEqual({ parsed: true, length: 20 });
    expect(parseRoundSummary("提议：😀").length).toBe(4);
  });
});

const CONCESSIONS = [
  "LGTM",
  "**LGTM!** 👍",
  "no critical issue",
  "No critical issues found.",
  "No critical risks.",
  "Nothing critical.",
  "Agreement reached.",
  "- lgtm",
  "LGTM\nNOTES: follows entry 1a2b3c4d",
  "none\nNOTES: agreement reached",
  "无 critical",
  "无critical问题。",
  "没有严重问题",
  "达成共识",
];

describe("without a verdict", () => {
  test.each(CONCESSIONS)("%j concedes", (said) => expect(ends(`STATUS: ok\nCHALLENGE: ${said}`)).toBe(true));

  test.each([
    "not LGTM",
    "Not yet LGTM",
    "I can't say LGTM",
    "LGTM?",
    "LGTM if the migration is reversible",
    "LGTM, if you add a lock",
    "LGTM... not",
    "LGTM, but writes get lost",
    "LGTM with one exception",
    "LGTM, modulo the schema",
    "LGTM. The cache serves stale prices.",
    "达成共识，缓存会过期",
    "LGTM. Add a lock first.",
    "LGTM. Two critical risks remain.",
    "LGTM, says the architect",
    "LGTM: no",
    "Almost LGTM",
    "~~LGTM~~",
    '"LGTM"',
    "`LGTM`",
    "\n> LGTM",
    "\n```\nLGTM\n```",
    "no critical path is tested",
    "There is no critical section around the write.",
    "No critical issues in the API. The schema is another matter.",
    "No critical issues except the race",
    "No critical issues have been addressed",
    "No agreement reached",
    "Agreement reached on naming only",
    "The cache serves stale prices. Otherwise LGTM.",
    "The cache serves stale prices.\nNOTES: LGTM",
    "LGTM, ship it",
    "\nNOTES: none",
    "LGTM\nSTATUS: blocked",
    "未达成共识",
    "尚未达成共识",
    "没有达成共识",
    "无法达成共识",
    "难以达成共识",
    "达成共识了吗",
    "达成共识之前需要加锁",
    "如果加锁，达成共识",
    "并非无 critical",
    "无 critical 路径的测试",
    "无 critical，但会丢数据",
    "LGTM？",
    "LGTM. Data is overwritten as well",
    "The cache serves stale prices.\nSTATUS: LGTM",
  ])("%j does not", (said) => expect(ends(`STATUS: ok\nCHALLENGE: ${said}`)).toBe(false));

  test.each([
    "STATUS: agreement reached\nCHALLENGE: none\nNOTES: -",
    "CHALLENGE: no critical issue\nNOTES: consider adding metrics after launch",
    "CHALLENGE: LGTM\nNOTES: assumes one region; no past entries apply\n\nLet me know if you need more.",
  ])("%j concedes", (reply) => expect(ends(reply)).toBe(true));

  test("an example of a reply is none", () => {
    expect(ends("Here is what I would say with a lock:\n```\nSTATUS: ok\nVERDICT: none\n```")).toBe(false);
  });

  test("no concession survives a negation or a condition", () => {
    const before = fc.constantFrom(
      "not ",
      "never ",
      "hardly ",
      "is it ",
      "if so, ",
      "they say ",
      "未",
      "尚未",
      '"',
    );
    const after = fc.constantFrom(
      "?",
      ", but no",
      ", unless it scales",
      ". Not really",
      "，但是",
      "吗",
      ", once fixed",
    );
    fc.assert(
      fc.property(
        fc.constantFrom(...CONCESSIONS.filter((said) => !said.includes("NOTES"))),
        before,
        after,
        (said, start, end) => {
          expect([ends(`CHALLENGE: ${start}${said}`), ends(`CHALLENGE: ${said}${end}`)]).toEqual([
            false,
            false,
          ]);
        },
      ),
      RUNS,
    );
  });
});

describe("a verdict", () => {
  test.each([
    ["VERDICT: none", "none"],
    ["**Verdict:** `None`.", "none"],
    ["结论：无", "none"],
    ["VERDICT:\nnone", "none"],
    ["NOTES: It holds. VERDICT: none", "none"],
    ["VERDICT: none\nVERDICT: none", "none"],
    ["NOTES:\n> VERDICT: critical\nVERDICT: none", "none"],
    ["VERDICT: none\n\nLet me know if you'd like me to dig deeper!", "unclear"],
    ["VERDICT: none — the plan can be built as it stands.", "unclear"],
    ["VERDICT: None (no critical issues)", "none"],
    ['VERDICT: "none" ✅', "none"],
    ["结论：无严重问题", "none"],
    ["VERDICT: none — add a lock", "unclear"],
    ["VERDICT: none (critical)", "unclear"],
    ["VERDICT: none\nHappy to approve once a lock is added.", "unclear"],
    ["VERDICT: none\nLet me know when it is fixed. It cannot ship.", "unclear"],
    ["1. **CRITICAL:** data is lost\nVERDICT: none", "unclear"],
    ["STATUS: error\nVERDICT: none", "unclear"],
    ["VERDICT: critical", "critical"],
    ["VERDICT: CRITICAL (two risks)", "critical"],
    ["裁决：严重", "critical"],
    ["VERDICT: critical|none", "unclear"],
    ["VERDICT: none|critical", "unclear"],
    ["VERDICT: none\nVERDICT: critical", "unclear"],
    ["VERDICT: critical\nVERDICT: none", "unclear"],
    ["VERDICT: none\n    VERDICT: critical", "unclear"],
    ["    VERDICT: critical\nVERDICT: none", "unclear"],
    ["VERDICT: none?", "unclear"],
    ["VERDICT: none, if a lock is added", "unclear"],
    ["VERDICT: none\nprovided that a lock is added", "unclear"],
    ["VERDICT: none of this works", "unclear"],
    ["VERDICT: not none", "unclear"],
    ["VERDICT: 无法判断", "unclear"],
    ["VERDICT:", "unclear"],
    ["> VERDICT: none", "unclear"],
    ["```\nVERDICT: none\n```", "unclear"],
    ["````\n```\nVERDICT: none\n````", "unclear"],
    ["    VERDICT: none", "unclear"],
    ["I would like to write VERDICT: none", "unclear"],
  ])("%j is %s, whatever the phrases", (line, verdict) => {
    const reply = `CHALLENGE: LGTM\n${line}`;
    expect([parseRoundSummary(reply).verdict, ends(reply)]).toEqual([verdict, verdict === "none"]);
  });

  test.each([
    ["I could not evaluate the plan.", "unclear"],
    ["Every customer is emailed twice. Do not build this.", "unclear"],
    ["No critical risks.\n- The migration is reversible\n- One backup holds both", "unclear"],
    ["1. Minor: the table grows", "unclear"],
    ["N/A", "unclear"],
    ["?", "unclear"],
    ["", "none"],
    ["1. None.", "none"],
    ["没有严重问题。", "none"],
  ])("of none, beside the challenge %j, is %s", (challenge, verdict) => {
    const reply = `CHALLENGE: ${challenge}\nVERDICT: none`;
    expect([parseRoundSummary(reply).verdict, ends(reply)]).toEqual([verdict, verdict === "none"]);
  });

  test.each([
    "I could not evaluate the plan.\nVERDICT: none",
    "Do not build this.\n```\nSTATUS: ok\nVERDICT: none\n```",
    "STATUS: unable to evaluate\nCHALLENGE: none\nVERDICT: none",
    "STATUS: ok\nEvery customer is emailed twice.\nVERDICT: none",
    "STATUS: 无法读取这个方案\nVERDICT: none",
    "They say:\nCHALLENGE: LGTM",
  ])("is unclear with words outside the challenge: %j", (reply) => {
    expect([parseRoundSummary(reply).verdict, ends(reply)]).toEqual(["unclear", false]);
  });

  test("of none stands beside no other words at all", () => {
    const words = fc.stringMatching(/^[a-z]{3,8}( [a-z]{3,8}){1,6}$/);
    fc.assert(
      fc.property(words, fc.constantFrom("", "LGTM. ", "none\n- "), (said, lead) => {
        expect(ends(`CHALLENGE: ${lead}${said}\nVERDICT: none`)).toBe(false);
      }),
      RUNS,
    );
  });

  test("of critical is never overruled by other text", () => {
    const line = fc.oneof(
      fc.string(),
      fc.constantFrom("VERDICT: none", "CHALLENGE: LGTM", "```", "NOTES:", "</think>"),
    );
    fc.assert(
      fc.property(fc.array(line), (lines) => !ends(["STATUS: ok", "VERDICT: critical", ...lines].join("\n"))),
      RUNS,
    );
  });
});

test.each([
  ["BLOCKED: the repository is unreadable", "the repository is unreadable"],
  ["CHALLENGE: none\n**BLOCKED:** no plan came\nVERDICT: none", "no plan came"],
  ["STATUS: blocked\nNOTES: no access\nVERDICT: none", "blocked: no access"],
  ["BLOCKED:", "it gave no cause"],
  ["CHALLENGE: none\nBLOCKED: no\nVERDICT: none", undefined],
  ["STATUS: blocked\nCHALLENGE: It loses jobs.\nVERDICT: critical", undefined],
  ["PROPOSE: Two states.\nBlocked: waits for a lock", undefined],
])("%j is blocked by %j", (reply, why) => expect(parseRoundSummary(reply).blocked).toBe(why));

describe("a decision", () => {
  const json = '{"title": "Use a queue", "reason": "See:\nNOTES: x", "rejected": null}';
  test.each([
    `PROPOSE: a queue\nNOTES: n\nDECISION: ${json}`,
    `PROPOSE: a queue\n**Decision:**\n\`\`\`json\n${json}\n\`\`\`\nNOTES: n`,
    `\`\`\`\nPROPOSE: a queue\nNOTES: n\nDECISION：${json}\n\`\`\``,
  ])("is taken out of %j", (reply) => {
    const decision = { title: "Use a queue", rejected: [] };
    expect(parseRoundSummary(reply)).toMatchObject({ propose: "a queue", notes: "n", decision });
  });

  test.each([
    '{"title": "a"}',
    '{"title": "a", "reason": "b',
    "{title: a}",
    '{"title": "<…>", "reason": "<…>"}',
  ])("is not read from %j", (given) =>
    expect(parseRoundSummary(`PROPOSE: a\nDECISION: ${given}`).decision).toBeUndefined(),
  );
});

test.each([
  ["1. Slow\n2. Costly\n   - twice over", ["Slow", "Costly - twice over"]],
  [
    "Two risks:\n- Slow\n  on Mondays\n    - and Fridays\n- Costly",
    ["Slow on Mondays - and Fridays", "Costly"],
  ],
  ["I see two risks.\n\n1. Slow\n2. Costly", ["Slow", "Costly"]],
  ["(1) Slow (2) Costly", ["Slow", "Costly"]],
  ["1、太慢；2、太贵", ["太慢；", "太贵"]],
  ["It fails on Node 20. Then it hangs.", ["It fails on Node 20. Then it hangs."]],
  ["None.", []],
])("the risks in %j", (challenge, risks) => expect(risksIn(challenge)).toEqual(risks));

// A pattern that backtracks would not end within the test's time limit.
test.each([" ", "*", "`", "\n", "<", ". ", "1. ", "lgtm, ", "VERDICT ", "无 ", "\nDECISION: {"])(
  "a long run of %j is read",
  (unit) => {
    const run = unit.repeat(100_000 / unit.length);
    expect(ends(`CHALLENGE: x${run}x\n${run}x`)).toBe(false);
    expect(ends(`CHALLENGE: 1. x${run}x\n2. Slow\nVERDICT: none`)).toBe(false);
    expect(risksIn(`x${run}x`).length).toBeGreaterThan(0);
  },
);

test.each([
  "CHALLENGE: <I could not evaluate the plan>\nVERDICT: none",
  "STATUS: cannot evaluate\nCHALLENGE:\nVERDICT: none",
  "STATUS: ❌ error\nCHALLENGE: none\nVERDICT: none",
  'CHALLENGE:\nDECISION: {"title": "Do not build this", "reason": "It mails twice"}\nVERDICT: none',
])("%j is no clear concession", (text) => expect(parseRoundSummary(text).verdict).toBe("unclear"));
