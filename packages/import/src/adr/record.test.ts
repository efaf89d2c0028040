import fc from "fast-check";
import { expect, test } from "vitest";
import { readDecisionRecord } from "./record.ts";

const OPTIONS = `
## Context and Problem Statement

Jobs must survive a restart.

## Considered Options

* [Redis](https://example.com)
* Postgres
* Files – the simplest

## Decision Outcome

Chosen option: "Postgres", because one backup covers both.
`;
const ARGUMENTS = `
## Pros and Cons of the Options

### Redis

* Good, because it is quick
* Bad, because it needs a second server
`;
const MADR_2 = `# Store jobs\n\n* Status: accepted\n* Date: 2026-03-16\n${OPTIONS}\n### Positive Consequences <!-- optional -->\n\n* One server\n\n### Negative Consequences\n\n* It polls\n${ARGUMENTS}`;
const MADR_4 = `---\nstatus: "accepted"\ndate: 2026-03-16\n---\n# Store jobs\n${OPTIONS}\n### Consequences\n\n* Good, because One server\n* Bad, because It polls\n\n### Confirmation\n\nBy review.\n${ARGUMENTS}`;

test.each([
  ["MADR 2", MADR_2],
  ["MADR 3 and 4", MADR_4],
  ["CRLF", MADR_4.replaceAll("\n", "\r\n")],
  ["front matter that is not YAML", MADR_4.replace("date:", "by: a: b\ndate:")],
  ["underlined headings", MADR_2.replace(/^# (.*)/m, "$1\n===").replace(/^## (.*)/gm, "$1\n---")],
  ["bold fields", MADR_2.replace(/\* (Status|Date):/g, "**$1:**")],
])("reads %s", (_name, text) => {
  expect(readDecisionRecord("0007-jobs.md", text)).toEqual({
    title: "Store jobs",
    number: 7,
    date: "2026-03-16T00:00:00Z",
    status: "accepted",
    replaces: [],
    replacedBy: [],
    decision: {
      title: "Store jobs: Postgres",
      rationale: "one backup covers both.\n\nContext and Problem Statement:\nJobs must survive a restart.",
      rejected_alternatives: [
        { option: "Redis", reason: "it needs a second server" },
        { option: "Files", reason: "" },
      ],
      tradeoffs: ["It polls"],
      side_effects: ["One server"],
      assumptions: [],
      source: "adr",
    },
  });
});

test.each([
  "### 方案 A：Redis\n\n- 优点：快\n- 缺点：多一台服务器\n\n### 方案 B：Postgres\n\n## 决策\n\n选择方案 B。",
  "### 方案一：Redis\n\n**缺点**：\n- 多一台服务器\n\n### 方案二：Postgres\n\n## 决策\n\n采用方案二。",
  "1. Redis\n   - 缺点：多一台服务器\n2. **Postgres（采纳）**\n\n## 决定\n\n就这样。",
])("reads a Chinese record %#", (options) => {
  const text = `# ADR-003：任务存储\n\n- 状态：✅ 已采纳\n- 日期：2026年3月16日\n\n## 一、背景\n\n任务不能丢。\n\n## 考虑的方案\n\n${options}\n\n## 后果\n\n### 负面影响\n\n- 需要轮询`;
  expect(readDecisionRecord("任务.md", text)).toMatchObject({
    number: 3,
    status: "accepted",
    date: "2026-03-16T00:00:00Z",
    decision: {
      title: "任务存储: Postgres",
      rejected_alternatives: [{ option: "Redis", reason: "多一台服务器" }],
      tradeoffs: ["需要轮询"],
    },
  });
});

test("takes a numbered title and paragraph for a record, and no other page", () => {
  const text = "# Poll\n\nStatus: accepted\n\nProxies drop sockets.";
  expect(readDecisionRecord("0003-poll.md", text)?.decision).toMatchObject({
    title: "Poll",
    rationale: "Proxies drop sockets.",
  });
  expect(readDecisionRecord("poll.md", text)).toBeUndefined();
});

test("calls no option rejected when it cannot tell which one won", () => {
  const text =
    "# Jobs\n\n## Options\n\n- Redis\n- Postgres\n\n## Decision\n\nThe second.\n\n```\n## Status\nRejected\n```";
  expect(readDecisionRecord("a.md", text)).toMatchObject({
    status: "accepted",
    decision: { rejected_alternatives: [], rationale: expect.stringContaining("- Redis\n- Postgres") },
  });
});

test.each([
  ["Superceded by [5. New](0005-new.md)", "superseded", [{ name: "0005-new" }], []],
  ["Accepted\n\nSupersedes [1. Old](../adr/0001-old.md)", "accepted", [], [{ name: "0001-old" }]],
  ["Superseded by [New](../new/index.md)", "superseded", [{ name: "new" }], []],
  ["Superseded by [New](../new/)", "superseded", [{ name: "new" }], []],
  ["superseded by ADR-0123 on 2026-01-02", "superseded", [{ number: 123 }], []],
  ["Accepted, supersedes ADR-1 and ADR-2", "accepted", [], [{ number: 1 }, { number: 2 }]],
  ["已被 ADR-0005 取代", "superseded", [{ number: 5 }], []],
  ["已接受，取代 ADR-0002", "accepted", [], [{ number: 2 }]],
  ["2025-01-01 Proposed\n2025-02-01 Accepted", "accepted", [], []],
  ["Partly superseded by ADR-0009", "accepted", [], []],
  ["Amends [5. Help](0005-help.md)", "accepted", [], []],
  ["Accepted\n\nSuperseded by: none", "accepted", [], []],
  ["已被 ADR 0017 补充", "accepted", [], []],
  ["on hold", "proposed", [], []],
  ["已拒绝", "rejected", [], []],
  ["Mulling it over", "unknown", [], []],
])("reads the status %j", (said, status, replacedBy, replaces) => {
  const text = `# 9. A\n\n## Status\n\n${said}\n\n## Decision\n\nIt replaces ADR-0004's wording.`;
  expect(readDecisionRecord("a.md", text)).toMatchObject({ status, replacedBy, replaces });
});

test("reads any mix of a record's lines, and rejects only what is named in it", () => {
  const lines = fc.array(fc.constantFrom(...`${MADR_2}\n${MADR_4}\n\`\`\`\n<!--\n|a|`.split("\n")), {
    size: "medium",
  });
  fc.assert(
    fc.property(lines, (picked) => {
      const text = picked.join("\n");
      for (const { option } of readDecisionRecord("a.md", text)?.decision.rejected_alternatives ?? [])
        for (const word of option.match(/\w+/g) ?? []) expect(text).toContain(word);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ["Store", "We did not choose option A. We chose option B.", ["MySQL"]],
  ["Store", "If we use option A, writes block, so we go with option B.", ["MySQL"]],
  ["Store", "我们没有采用方案A，最终选择方案B。", ["MySQL"]],
  ["Store", "We won't use option A.", []],
  ["Use Postgres instead of MySQL", "It has what we need.", []],
  ["Postgres over MySQL", "It has what we need.", []],
])("never takes the option that lost for the choice: %s, %s", (title, said, rejected) => {
  const text = `# ${title}\n\n## Options\n\n* Option A: MySQL\n* Option B: PostgreSQL\n\n## Decision\n\n${said}`;
  expect(readDecisionRecord("a.md", text).decision.rejected_alternatives.map(({ option }) => option)).toEqual(
    rejected,
  );
});

test.each([
  [
    "a.rst",
    "##########\nStore jobs\n##########\n\n:Status: Accepted\n\n.. A comment\n   of two lines\n\nContext\n*******\n\nJobs must survive.\n\nDecision\n********\n\nUse `Postgres <https://example.com>`_.\n\n(Rejected) Alternatives\n***********************\n\nRedis\n=====\n\nA second server.",
  ],
  [
    "a.adoc",
    "= ADR-1: Store jobs\n:status: accepted\n\n== Context\n\nJobs must survive.\n\n[source]\n----\n== Status\nRejected\n----\n\n== Decision\n\n// A comment\nUse https://example.com[Postgres].\n\n== Alternatives\n\n* *Redis*: A second server.",
  ],
  [
    "0001-store-jobs/README.md",
    "# Summary\n\nUse Postgres.\n\n# Motivation\n\nJobs must survive.\n\n# Detailed design\n\nA table.\n\n# Alternatives\n\n## Redis\n\nA second server.",
  ],
  [
    "a.md",
    "# Store jobs\n\n**Status:** Accepted\n\n**Context:** Jobs must survive.\n\n**Decision**\nUse Postgres.\n\nRejected ideas:\n- Redis: A second server.",
  ],
  [
    "a.md",
    "# Store jobs\n\n## 动机\n\nJobs must survive.\n\n## 解决方案\n\nUse Postgres.\n\n## 备选方案\n\n- Redis: A second server.",
  ],
])("reads the markup and headings of %s (%#)", (path, text) => {
  expect(readDecisionRecord(path, text)).toMatchObject({
    title: expect.stringMatching(/^Store jobs$/i),
    status: "accepted",
    decision: {
      rationale: expect.stringMatching(/^Use Postgres\.\n\n.*\nJobs must survive\./),
      rejected_alternatives: [{ option: "Redis", reason: expect.stringContaining("A second server") }],
    },
  });
});

test("reads a Y-statement", () => {
  const text =
    "# Jobs\n\nIn the context of the queue,\nfacing restarts,\n\nwe decided for **Postgres**\nand neglected Redis,\nto achieve one backup,\naccepting that it polls.\n\nWritten in May.";
  expect(readDecisionRecord("a.md", text).decision).toMatchObject({
    rationale: expect.stringMatching(/^In the context of the queue, facing .* it polls\.$/),
    rejected_alternatives: [{ option: "Redis" }],
    tradeoffs: ["it polls"],
  });
});

test("takes a proposal's status from its stage or its metadata, and a page with only a summary for no record", () => {
  const text = "# A\n\n## Summary\n\nDo it.\n\n## Motivation\n\nIt is slow.";
  expect(readDecisionRecord("a.md", `---\nstage: discontinued\n---\n${text}`).status).toBe("deprecated");
  expect(readDecisionRecord("a/README.md", text, "status: provisional\nstage: beta").status).toBe("proposed");
  expect(readDecisionRecord("a.md", "# A\n\n## Summary\n\nHow to install.")).toBeUndefined();
});
