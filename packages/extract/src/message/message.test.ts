import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { extractMessage } from "./extract-message.ts";
import { commitType } from "./subject.ts";

const NOTHING = { decisions: [], bugs: [], tests: [], supersedes: [] };
const decisionOf = (message) => extractMessage(message).decisions[0];
const rejectedOf = (message) => extractMessage(message).decisions.flatMap((d) => d.rejected_alternatives);

describe("labels", () => {
  it.each([
    "Decision: Use Postgres\nReason: one backup",
    "DECISION: Use Postgres\nREASON:one backup",
    "decision : Use Postgres\nwhy: one backup",
    "**Decision**: Use Postgres\n**Reason**: one backup",
    "**Decision:** Use Postgres\n\n__Rationale:__ one backup",
    "**Decision: Use Postgres**\n*Reason*: one backup",
    "- **Decision**：Use Postgres\n    - Reason： one backup",
    "1. Decision: Use Postgres\r\n2. Reason: one backup\r\n",
    "## Decision\n\nUse Postgres\n\n**Reason**\none backup",
    "决策：Use Postgres\n**原因**：one backup",
    "【决定】Use Postgres\n【理由】one backup",
    "Reason: one backup\nDecision: Use Postgres",
    "Decision: Use Postgres, because one backup",
  ])("reads %j", (body) => {
    expect(extractMessage(`feat: queue\n\n${body}`).decisions).toMatchObject([
      { title: "Use Postgres", rationale: "one backup", source: "message" },
    ]);
  });

  it("takes no reason, option or cause from a field that was left unanswered", () => {
    expect(extractMessage("feat: a\n\nReason: N/A\nRejected: None.\n备选：无\nTrade-offs: -")).toEqual(
      NOTHING,
    );
    expect(extractMessage("fix: crash\n\nRoot cause: unknown\nLesson: TBD").bugs).toMatchObject([
      { symptom: "crash", root_cause: "", lesson: "" },
    ]);
    expect(decisionOf("feat: a\n\nReason: none of them scale\nRisk: none")).toMatchObject({
      rationale: "none of them scale",
      risk: "none",
    });
  });

  it("takes no reason from a `since` that tells a time", () => {
    for (const time of ["2019", "v2.0", "then", "version 3"])
      expect(extractMessage(`Since ${time}, the parser is lazy`)).toEqual(NOTHING);
    expect(decisionOf("Since it is slow, skip it").rationale).toBe("it is slow");
  });

  it("reads several decisions, and values of several lines", () => {
    const body =
      "Decision: A\nReason: first\nsecond\n\n  third\nRisk: slow\n\nDecision: B\nConstraint:\n- x\n- y";
    expect(extractMessage(`feat: two\n\n${body}`).decisions).toMatchObject([
      { title: "A", rationale: "first\nsecond\n\nthird", risk: "slow" },
      { title: "B", rationale: "", assumptions: ["x", "y"] },
    ]);
  });

  it("reads Lore's trailers under the subject", () => {
    const trailers = [
      "Constraint: no new servers",
      "Rejected: Redis | a second thing to back up",
      "Rejected: SQS | vendor lock-in",
      "Confidence: high",
      "Supersedes: 019a3b4c-1111-7000-8000-000000000000",
      "BREAKING CHANGE: jobs need a table",
    ];
    expect(
      extractMessage(`feat(jobs)!: keep jobs in Postgres (#12)\n\n${trailers.join("\n")}`),
    ).toMatchObject({
      supersedes: ["019a3b4c-1111-7000-8000-000000000000"],
      decisions: [
        {
          title: "keep jobs in Postgres",
          rationale: "",
          assumptions: ["no new servers"],
          side_effects: ["Breaking change: jobs need a table"],
          rejected_alternatives: [
            { option: "Redis", reason: "a second thing to back up" },
            { option: "SQS", reason: "vendor lock-in" },
          ],
        },
      ],
    });
  });

  it.each([
    ["Redis, Memcached", ["Redis", "", "Memcached", ""]],
    ["Redis、本地文件", ["Redis", "", "本地文件", ""]],
    ["Redis (costly, slow), SQS (lock-in)", ["Redis", "costly, slow", "SQS", "lock-in"]],
    ["Redis - costly; SQS - lock-in", ["Redis", "costly", "SQS", "lock-in"]],
    ["Redis: costly, slow; we tried it", ["Redis", "costly, slow; we tried it"]],
    ["Redis because it costs more", ["Redis", "it costs more"]],
    ["Redis, too costly", ["Redis, too costly", ""]],
    ["`a || b` | hides zero", ["`a || b`", "hides zero"]],
    ["\n- Redis — costly\n- eval()", ["Redis", "costly", "eval()", ""]],
  ])("splits the alternatives %j", (value, expected) => {
    expect(rejectedOf(`x\n\nAlternatives: ${value}`).flatMap(Object.values)).toEqual(expected);
  });

  it.each([
    "We stay on the old parser, and after some thought it is for one\nreason: it is faster.",
    "The server was answering like this all day.\n\n    Reason: timeout",
    "The server was answering like this all day.\n\n```\nDecision: deny\n```",
  ])("sees no label in %j", (body) => {
    expect(extractMessage(`keep it\n\n${body}`).decisions).toMatchObject([
      { title: "keep it", rationale: body },
    ]);
  });
});

describe("prose", () => {
  it.each([
    ["feat: poll, because proxies drop sockets", "poll", "proxies drop sockets"],
    ["✨ feat: poll (because proxies drop sockets)", "poll", "proxies drop sockets"],
    ["Sort keys so that diffs stay small", "Sort keys", "so that diffs stay small"],
    ["perf: batch reads to avoid EMFILE (#3)", "batch reads", "to avoid EMFILE"],
    ["feat: 改用轮询，因为代理会断开连接", "改用轮询", "代理会断开连接"],
    ["因为代理会断开连接，所以改用轮询", "改用轮询", "代理会断开连接"],
    [
      "Poll\n\nProxies drop idle sockets.\n\nCloses #1\nSigned-off-by: A <a@example.com>",
      "Poll",
      "Proxies drop idle sockets.",
    ],
    [
      "Poll\n\n- add a timer, since proxies drop sockets",
      "Poll",
      "- add a timer, since proxies drop sockets",
    ],
    [
      'Revert "Poll"\n\nThis reverts commit 1234567.\n\nIt drained batteries.',
      'Revert "Poll"',
      "It drained batteries.",
    ],
    ['revert "Poll" because it drained batteries (#4)', 'revert "Poll"', "it drained batteries"],
    ["revert: poll\n\nIt drained batteries.", "revert: poll", "It drained batteries."],
    ['drop the 5" layout because nobody has one', 'drop the 5" layout', "nobody has one"],
    ["feat: c\n\nChose c because it is quick", "Chose c", "Chose c because it is quick"],
    ["Sort keys to avoid noise (#3)\n\n* Sort keys to avoid noise", "Sort keys", "to avoid noise"],
    ["Poll\n\n## Why\n\nProxies drop sockets.\n\nOften.", "Poll", "Proxies drop sockets.\n\nOften."],
    ["squash! feat: poll\n\nProxies drop idle sockets.", "poll", "Proxies drop idle sockets."],
    ["amend! old\n\nfeat: poll because it is simple", "poll", "it is simple"],
  ])("reads %j", (message, title, rationale) => {
    expect(extractMessage(message).decisions).toMatchObject([{ title, rationale }]);
  });

  it.each([
    ["refactor: use fetch instead of axios in the client", ["axios"]],
    ["feat: 使用 Postgres 而不是 Redis，因为备份简单", ["Redis"]],
    ["x\n\nWe chose Postgres over Redis because of backups.", ["Redis"]],
    ["x\n\nRather than locking the\ntable, retry on conflict.", ["locking the table"]],
    ["x\n\nUse a map instead of Redis.\n\nRejected: redis | costly", ["redis"]],
    ["fix: use slices instead of regex to inject helpers", ["regex"]],
    ["fix: copy instead of writing to shared memory", ["writing to shared memory"]],
    ["fix: a worker always switched to data URIs instead of blobs", []],
    ["feat: ask whether to use ESLint instead of Oxlint", []],
    ["Revert: use fetch instead of axios\n\nIt broke uploads.", []],
    ["x\n\nThe parser returned 0 instead of 1.", []],
    ["fix: total shows 0 instead of the sum", []],
    ["fix: finish the parser instead of crashing", []],
    ["use mmap in place of read", ["read"]],
    ["use zod over joi, the types are free", ["joi"]],
    ["use syslog over udp, the agent is slow", []],
    ["iterate over keys, the values are huge", []],
    ["store cents, not floats, rounding bit us twice", ["floats"]],
    ["api: drop protobuf, nobody could debug it", ["protobuf"]],
    ["decided against an ORM, the queries are slow", ["an ORM"]],
    ["can't use fetch, node 16 lacks it", ["fetch"]],
    ["use a table (rabbitmq is overkill here)", ["rabbitmq"]],
    ["use a bigger runner, builds are too slow", []],
    ["lock it\n\nWe could have used a pid file, but it goes stale.", ["a pid file"]],
    ["vendor it\n\nA submodule would have been cleaner, but tarballs omit it.", ["A submodule"]],
    ["选 PG 不选 MySQL，因为需要部分索引", ["MySQL"]],
    ["Kafka 太重了，改用数据库表", ["Kafka"]],
    ["超时改成 30 秒，网关太慢", []],
    ["解决无数据时会返回异常而不是空值", []],
  ])("finds what %j turned down", (message, options) => {
    expect(rejectedOf(message).map(({ option }) => option)).toEqual(options);
  });

  it.each([
    "",
    "feat: add a queue",
    'docs: explain "because" clauses',
    "fixup! fix: crash because of null",
    "squash! feat: use A instead of B",
    'Revert "fix: use A because B is slow"\n\nThis reverts commit 0123456789abcdef.',
    "Revert: use redis because postgres is slow",
    "REVERT: use redis instead of postgres",
    "Reverted: use redis because postgres is slow",
    "Revert(db)!: use redis because postgres is slow",
    "⏪ revert: use redis because postgres is slow",
    "[Revert] use redis because postgres is slow",
    "Revert feat: use redis because postgres is slow",
    "revert 'use redis because postgres is slow'",
    'revert "Revert "use redis because postgres is slow""',
    'revert "show "busy" because the disk is slow',
    'test: add case "retries because the server is down',
    "test: add case “retries because the server is down",
    "feat: x\n\n(cherry picked from commit 0123456789abcdef)\nContext-Id: 1\nContext-Refs: 2, 3",
    "feat: x\n\nFixes #12, closes owner/repo#13\nBug: 1234\nhttps://example.com/1",
    "feat: x\n\n- add a file\n- update the tests",
    "feat: x (#4)\n\n* feat: x\n\n* fix: typo\n\n---------\n\nCo-authored-by: A <a@example.com>",
    `Squashed commit of the following:\n\ncommit ${"a".repeat(40)}\nAuthor: A <a@example.com>\nDate:   today\n\n    feat: add a queue`,
    "chore: bump\n\nBumps [a](https://example.com) from 1 to 2.\nIt was released.",
    "新增文章\n\n感谢作者的贡献，点赞支持下吧",
    "fix(deps): update all non-major dependencies",
    "Fix typo in the readme",
    "refactor: move it\n\nSee #3588 for full commit history",
    "update jur-auth.md.\n\n修复代码示例路径问题",
  ])("invents nothing for %j", (message) => {
    expect(extractMessage(message)).toEqual(NOTHING);
  });
});

describe("reasons as people type them", () => {
  it.each([
    ["drop lru-cache, it leaks under node 22", "drop lru-cache", "it leaks under node 22", "lru-cache"],
    [
      "bump timeout to 30s - the gateway is slow on mondays",
      "bump timeout to 30s",
      "the gateway is slow on mondays",
    ],
    ["use sha256 for keys (md5 is banned under FIPS)", "use sha256 for keys", "md5 is banned under FIPS"],
    ["use sha256 (md5 is banned) for keys", "use sha256 for keys", "md5 is banned"],
    ["don't cache 404s since the CDN already does", "don't cache 404s", "the CDN already does"],
    ["pin qs to 6.13 as 6.14 breaks nested arrays", "pin qs to 6.13", "6.14 breaks nested arrays"],
    ["CI keeps running out of disk, so prune images", "prune images", "CI keeps running out of disk"],
    ["load fonts lazily for memory savings", "load fonts lazily", "for memory savings"],
    ["warn when it fails due to DNS to avoid a hang", "warn when it fails due to DNS", "to avoid a hang"],
    ["debounce search to cut API calls", "debounce search", "to cut API calls"],
    ["replace request with got (deprecated)", "replace request with got", "deprecated", "request"],
    ["把 moment 换成 dayjs，体积小很多", "把 moment 换成 dayjs", "体积小很多", "moment"],
    ["浏览器不支持 webp，所以换回 png", "换回 png", "浏览器不支持 webp"],
    ["加锁防止重复扣款", "加锁", "防止重复扣款"],
  ])("splits %j", (message, title, rationale, option = undefined) => {
    expect(extractMessage(message).decisions).toMatchObject([
      { title, rationale, rejected_alternatives: option ? [{ option }] : [] },
    ]);
  });

  it.each([
    ["tried worker threads, too slow, going back to sync", "worker threads", "too slow"],
    ["considered kafka but it needs a cluster", "kafka", "it needs a cluster"],
    ["Poll\n\nWe tried SSE but proxies buffer it so we poll.", "SSE", "proxies buffer it"],
    ["试过多线程，太慢，改回同步", "多线程", "太慢"],
  ])("reads what %j gave up", (message, option, reason) => {
    expect(rejectedOf(message)).toEqual([{ option, reason }]);
  });

  it.each([
    "list orders since last login (admin page)",
    "treat warnings as errors",
    "add a tax form for capital gains",
    "show a hint when the upload fails due to its size",
    "hide the error cause in upload failures",
    "close idle sockets (needs test)",
    "Port the parser\n\n; Conflicts:\n;\tsrc/parser/tokens.rs",
    "save drafts as you type",
    "replace moment with dayjs",
    "add avatar upload, max size is 2MB",
    "refactor parser (no functional change)",
    "add option to keep temp files",
    "tried it on Safari, works fine",
    "auth: tokens are stored in cookies",
    "Add sessions. This closes #16.",
    "新增导出功能，支持 Excel 和 CSV",
    "整理目录结构，逻辑不变",
    "Add export\n\nThis commit adds a CSV export to the reports page.",
    "Update CI\n\ntest 3.11 final\nupdate for tox 4",
    "Add search (#12)\n\n* add index\n\n* fix tests that were broken",
    "Update form\n\n## Description\n\nAdds a field.\n\n- [x] Tests were added because they must be",
  ])("finds no reason in %j", (message) => {
    expect(extractMessage(message).decisions).toEqual([]);
  });

  it.each(["This restores compatibility with old plugins.", "For readability purposes."])(
    "takes %j for the reason of an addition",
    (body) => {
      expect(decisionOf(`Add a default name\n\n${body}`).rationale).toBe(body);
    },
  );

  it("keeps a labelled title whole beside a labelled reason", () => {
    expect(decisionOf("x\n\nDecision: Cache it to cut load\nReason: cheap").title).toBe(
      "Cache it to cut load",
    );
  });

  it("keeps the prose of a language that it cannot judge", () => {
    for (const body of [
      "Der Proxy trennt ruhende Verbindungen sofort.",
      "Прокси закрывает простаивающие соединения.",
    ])
      expect(decisionOf(`Poll\n\n${body}`).rationale).toBe(body);
  });
});

describe("lists of changes", () => {
  const gitSquash = (...messages) =>
    `Squashed commit of the following:\n${messages
      .map(
        (text) =>
          `\ncommit ${"a".repeat(40)}\nAuthor: A <a@example.com>\nDate:   today\n\n${text.replace(/^/gm, "    ")}\n`,
      )
      .join("")}`;
  const TIMEOUT = ["bump timeout", "the gateway is slow"];
  const BUMP = "bump timeout because the gateway is slow";

  it.each([
    [`Add orders (#12)\n\n* add route\n\n* fix typo\n\n* ${BUMP}\n\n* address review comments`, [TIMEOUT]],
    [`Add orders\n\nChanges:\n- add route\n- bump timeout because\n  the gateway is slow\n- wip`, [TIMEOUT]],
    [
      `Add orders (#12)\n\n* ${BUMP}\n\n* ${BUMP}\n\n---------\n\nCo-authored-by: A <a@example.com>`,
      [TIMEOUT],
    ],
    ["Add orders (#12)\n\n* bump timeout\n\nReason: the gateway is slow\n\n* add route", [TIMEOUT]],
    [
      "Add orders (#12)\n\n* add route\n\n* poll\n\nProxies drop sockets.",
      [["poll", "Proxies drop sockets."]],
    ],
    [
      `Poll (#12)\n\n* Poll\n\nProxies drop sockets.\n\n* ${BUMP}`,
      [["Poll", "Proxies drop sockets."], TIMEOUT],
    ],
    [
      `Poll\n\n- add a timer\n- ${BUMP}\n\nProxies drop sockets.`,
      [["Poll", "Proxies drop sockets."], TIMEOUT],
    ],
    [`Add orders (#12)\n\n* add route\n\n* ${BUMP}\n\n* Revert "${BUMP}"`, []],
    ["Update files\n\n* update hook\n* upgrade pip\n* tox was building docs in place", []],
    [`${BUMP} (#2)\n\n* raise it because the gateway is slow\n\n* wip`, [TIMEOUT]],
    ["Add cart (#13)\n\n* wip\n* tests pass now\n* lint is happy", []],
    [gitSquash("tweak header", BUMP), [TIMEOUT]],
    [gitSquash("poll\n\nProxies drop sockets.", "wip"), [["poll", "Proxies drop sockets."]]],
    [`Poll\n\nProxies drop sockets.\n\n${gitSquash(BUMP)}`, [["Poll", "Proxies drop sockets."], TIMEOUT]],
    [`${gitSquash("wip")}\n${BUMP}\n\n# Conflicts:\n#\ta.ts`, [TIMEOUT]],
  ])("gives each reason in %j to its own change", (message, expected) => {
    expect(extractMessage(message).decisions.map(({ title, rationale }) => [title, rationale])).toEqual(
      expected,
    );
  });

  it("keeps an item's rejected option and its bug's cause", () => {
    const items = [
      "fix: typo",
      "fix: crash because the list is empty",
      "refactor: use fetch instead of axios",
    ];
    expect(extractMessage(`Add search (#7)\n\n* ${items.join("\n\n* ")}`)).toMatchObject({
      decisions: [
        { title: "use fetch instead of axios", rationale: "", rejected_alternatives: [{ option: "axios" }] },
      ],
      bugs: [{ root_cause: "the list is empty" }],
    });
  });

  it.each([
    "- the proxy was dropping sockets\n- SSE is not supported there",
    "* the proxy was dropping sockets\n\n* SSE is not supported there",
    "Previously, the following steps failed in silence.\n- load the config\n- minify CSS",
    "Sockets are slow because we:\n- open one for each tab\n- send all rows",
  ])("keeps %j as the subject's reason", (body) => {
    expect(extractMessage(`Poll (#3)\n\n${body}`).decisions).toMatchObject([
      { title: "Poll", rationale: body },
    ]);
  });
});

describe("bugs", () => {
  it.each([
    ["🐛 fix(api): crash on empty input (fix #1) (#2)", "crash on empty input", ""],
    ["Fix crash on empty input", "Fix crash on empty input", ""],
    ["fix: leak caused by a stray listener", "leak caused by a stray listener", "a stray listener"],
    ["fix: login\n\nLogin failed because the clock was off.", "login", "the clock was off"],
    ["fix: login\n\nThe root cause is that nobody set TZ.", "login", "nobody set TZ"],
    ["fix: login\n\nA retry would fail because it is too early.", "login", ""],
    ["fix: use a map because it is faster", "use a map because it is faster", ""],
    ["fix: login\n\nRoot cause: clock skew", "login", "clock skew"],
    ["解决因为参数重复导致报错", "解决因为参数重复导致报错", "参数重复"],
    ["修复时间戳回退导致切片过大的问题", "修复时间戳回退导致切片过大的问题", "时间戳回退"],
    ["fix: a stale cache causes a crash", "a stale cache causes a crash", "a stale cache"],
    ["fix: remove the check that causes a crash", "remove the check that causes a crash", ""],
    [
      "Fix a stale lock leading to a hang",
      "Fix a stale lock leading to a hang",
      "a stale lock leading to a hang",
    ],
    ["fix: remove the lock causing a hang", "remove the lock causing a hang", ""],
    ["fix: stop the lock from causing a hang", "stop the lock from causing a hang", ""],
    ["fix: Fix a bug causing a hang", "Fix a bug causing a hang", ""],
    ["fix: size\n\nPreserve paths containing a space when the name is rewritten.", "size", ""],
    ["fix: parse error due to a BOM", "parse error due to a BOM", "a BOM"],
    ["fix: login\n\nIt failed because the clock was off, so sync it.", "login", "the clock was off"],
    ["fix: copy it, sort mutates in place", "copy it, sort mutates in place", "sort mutates in place"],
    ["fix: lock it to avoid a race", "lock it to avoid a race", ""],
    ["fix: paths\n\nWatched paths do not have a drive.", "paths", "Watched paths do not have a drive"],
    ["fix: login\n\nLogin was failing on Safari.", "login", ""],
    ["修复登录失败，服务器时钟慢了五分钟", "修复登录失败，服务器时钟慢了五分钟", "服务器时钟慢了五分钟"],
    ["chore: x\n\n问题：登录失败\n原因：时钟不准", "登录失败", "时钟不准"],
  ])("reads %j", (message, symptom, root_cause) => {
    expect(extractMessage(message).bugs).toEqual([
      { symptom, root_cause, fix: "", lesson: "", source: "message" },
    ]);
  });

  it("keeps a labelled bug whole, and makes no decision of it", () => {
    expect(
      extractMessage("fix: pay\n\nBug: charged twice\nCause: no key\nfix: send one\nLesson: retry safely"),
    ).toMatchObject({
      decisions: [],
      bugs: [{ symptom: "charged twice", root_cause: "no key", fix: "send one", lesson: "retry safely" }],
    });
    expect(decisionOf("fix: crash because the list is empty")).toBeUndefined();
  });
});

it.each([
  ["feat: x", "feat"],
  ["♻️ refactor(a/b)!: x", "refactor"],
  [":bug: Fix（核心）：x", "fix"],
  ["hotfix: x", "fix"],
  ["midx: x", undefined],
  ["fixup! fix: x", undefined],
  ["fix the thing", undefined],
])("gives %j the type %s", (summary, type) => {
  expect(commitType(summary)).toBe(type);
});

it("says no word that the message does not", () => {
  const pieces = [
    "\n",
    "\n\n",
    "fix: ",
    "Decision: ",
    "- **Reason**: ",
    "Rejected: ",
    "Bug: ",
    " because ",
    " instead of ",
    "use ",
    "alpha ",
    "beta ",
    "(",
    ", it is slow",
    "tried ",
    " so ",
    "drop ",
    ") ",
    ". ",
    " | ",
    "`",
    " 因为 ",
    "# ",
  ];
  const messages = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  const strings = (value) => (typeof value === "string" ? [value] : Object.values(value).flatMap(strings));
  fc.assert(
    fc.property(messages, (message) => {
      const findings = extractMessage(message);
      for (const word of strings(findings)
        .join(" ")
        .match(/[a-z]+/gi) ?? [])
        expect(`${message} message`).toContain(word);
      for (const { title } of findings.decisions) expect(title).not.toBe("");
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it.each([
  ["Add type hints", "This should make it easier to call the API.", true],
  ["Call the start-up hook", "This will set up tab completion by default.", true],
  ["Remove a print", "This was added in 0ec7f71 by mistake.", true],
  ["Fix port 0 being ignored", "By comparing it with None, instead of using its truth.", true],
  ["Tidy the parser", "This will remove the old helper functions.", false],
  ["Escape quotes", "**This is a backport of PR #12 as merged into main\n(ed8b040c).**", false],
  ["Escape quotes", "Before this patch, the quote was not fully escaped.", true],
  ["Escape quotes", "Before, a bare quote was used to try to end the value.", true],
  ["Escape quotes", "Backport of #12, because 3.x has the same hole.", true],
])("%s: whether %j is a reason", (subject, body, isReason) => {
  const { decisions } = extractMessage(`${subject}\n\n${body}`);
  expect(decisions.some(({ rationale }) => rationale === body)).toBe(isReason);
});

it("takes no cause from an aside in brackets", () => {
  const body = "When the call fails (say because the target is frozen), the entry was already on the stack.";
  expect(extractMessage(`fix: crash in teardown\n\n${body}`).bugs[0]?.root_cause).not.toMatch(/^the target/);
});

it.each([
  ["Reduce memory use by streaming the file", ["Reduce memory use"]],
  ["perf: improve the speed of `get` by using a view", ["improve the speed of `get`"]],
  ["Improve the docs by adding a table", []],
  ["Reduce the timeout by 5 seconds", []],
])("a goal before its means is the reason: %s", (message, reasons) => {
  expect(extractMessage(message).decisions.map(({ rationale }) => rationale)).toEqual(reasons);
});

it("takes no reason from a checklist that a host has wrapped", () => {
  const list =
    "## Checklist\n\n- [x] I have rebased so that reviewing this\npull request can be done without a merge.";
  expect(extractMessage(`feat: add a queue (#1)\n\n${list}`).decisions).toEqual([]);
  expect(
    decisionOf(`feat: add a queue (#1)\n\nJobs were lost, because nothing kept them.\n\n${list}`).rationale,
  ).toBe("Jobs were lost, because nothing kept them.");
});

it.each([
  "Bumps\n[left-pad](https://example.com/left-pad)\nfrom 1.0.0 to 2.0.0.",
  "Bumps the\ntooling group with 2 updates.",
  "This PR contains the following updates:",
])("takes no reason from a dependency's release notes after %j", (opening) => {
  const notes = "We dropped the old parser because it was too slow for the large files of our users.";
  const { decisions } = extractMessage(`build(deps): bump left-pad (#1)\n\n${opening}\n\n${notes}`);
  expect(decisions.filter(({ rationale }) => rationale)).toEqual([]);
});

it.each([
  ["fccecab", ["fccecab"]],
  ["defaced", []],
  ["facade", []],
])("tells a short SHA that has no digit from a word: %s", (word, supersedes) => {
  expect(extractMessage(`feat: a\n\nSupersedes: ${word}`).supersedes).toEqual(supersedes);
});
