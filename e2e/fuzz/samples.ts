// Input as it should be. The fuzzer starts from these, so each holds as many of its format's marks as it can.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are source files as text
import { readFileSync } from "node:fs";
import { createRedactor, type Redacted, type Redactor } from "@whytrail/redact";

export const fixture = (path: string): string =>
  readFileSync(new URL(`../../packages/${path}`, import.meta.url), "utf8");

/** For a parser that is tried apart from the redactor. */
export const unredacted: Redactor = { ...createRedactor(), text: (text) => text as Redacted<string> };

export const HISTORY = ["nested", "flat", "damaged", "table-rows"].map((name) =>
  fixture(`history/src/read/fixtures/${name}.jsonl`).slice(0, 1500),
);

export const MESSAGES = [
  ":bug: fix(queue)!: use Postgres instead of Redis because it is there (#12)\n\nWe chose rows rather than streams, so that one backup covers both. The hang was caused by a lock.\n\n- **Decision:** Keep `jobs` in rows\n- Rejected: Redis | a second server\nFiles: a.ts, `b c.ts`\nRoot cause: no index\nSupersedes: 019d95c4\n\nFixes #3, see https://example.com/a\nContext-Id: 019d95c4-4bd3-7f43-a426-000000000001\nSigned-off-by: A <a@example.com>\n",
  'Revert "修复(队列)：因为锁，改用数据库而不是缓存"\n\nThis reverts commit 0123456789abcdef.\n\n## 原因\n1、太慢。\n```\ncode\n```\nSee merge request a/b!4\n',
];

export const NOTES = [
  '## 2026-04-16T19:41:35Z\nDecision: Keep jobs in Postgres\nReason: one backup\nRejected: Redis | a second server\nFiles: src/a.ts, "b c.ts", `d.ts`\n\n## [2026-04-17 10:00]\nSymptom: it hangs\nRoot cause: a lock\n```\n# code\n```\n',
];

export const RECORDS = [
  '---\nstatus: superseded by [ADR-0002](0002-b.md)\ndate: 2026-04-16\n---\n# 1. Use Postgres\n\n<!-- hint -->\n* Deciders: A\n\n## Context\n\nJobs are **lost**.\n\n## Considered Options\n\n* Option A: Postgres\n* Redis\n\n## Decision Outcome\n\nChosen option: "Postgres", because it is there.\n\n## Pros and Cons\n\n### Redis\n\n* Good, because fast\n* Bad, because `new`\n\n| a | b |\n|---|---|\n\nStatus\n===\nAccepted\n- [x] done\n<details>x</details>\n',
];

export const SOURCES: Record<string, string> = {
  "a.ts":
    'import { a as b } from "./b";\n/** We wait, because it would otherwise fail. */\nexport function f<T>(a: T, b = /[/]/g) {\n  // Not a map, so that the order stays.\n  return `x${a}` / 2;\n}\nexport const g = (a) => 1;\nexport { a, b as c };\nmodule.exports = { a, b: 1 };\n',
  "a.py":
    '__all__ = ["f"]\ndef f(a, b=(1, 2)):\n    """Why."""\n    # We wait, because it would otherwise fail.\n    return \'a\'\nclass A:\n    pass\n',
  "CHANGES.rst":
    "2.0\n---\n\n-   We wait, because ``f`` would fail. :issue:`1`\n    Fixed an error when it hangs, so it is [safe](a).\n\n    .. code:: python\n\n        f()\n",
  "docs/design.md":
    "---\na: b\n---\n# A\n\nWe wait, because `it <a>`_ would otherwise fail, as the RFC says.\n\n```js\nf();\n```\n",
  "a.test.js":
    'it.skipIf(a)("does not hang, because we wait", () => {\n  // Regression: it used to crash when a b c.\n});\nfunction test_no_leak() {}\n',
  "a.go":
    "package a\n\n// F waits, because it would otherwise fail.\nfunc (a *A) F(b int) {}\nconst (\n\tB = `1`\n)\n",
  "a.rs":
    'pub use a::{b, c};\nimpl<T> A<T> for B<T> {\n    /* We wait, because it would fail. */\n    pub async fn f<\'a>(a: u8) { r#"a"# }\n}\n',
  "a.vue":
    "<!-- We wait, because it would fail. -->\n<script setup>\n// Here, so that it loads.\n</script>\n",
  "a.sh": "# We wait, because it would fail.\ncat <<EOF\n$a\nEOF\necho \"${#a}\" 'b'\n",
  "package.json": '{"dependencies": {"a": "^1.2.3", "b": "npm:c@1"}, "scripts": {"test": "vitest run"}}',
  "Cargo.toml":
    '[dependencies]\na = "1.2" # why\nb = { version = "1", features = ["c"] }\n[dev-dependencies.d]\n',
  "pyproject.toml": '[project]\ndependencies = ["a[b]>=1.2; c", """d"""]\n[tool.pytest.ini_options]\na = 1\n',
  "requirements.txt": "a[b] >= 1.2 ; c # why\n-e git+https://example.com/d#egg=d\n",
  "go.mod": "module a\nrequire (\n\texample.com/b v1.2.3 // indirect\n)\n",
};

export const TESTS: Record<string, string> = {
  "a.test.js":
    'import { a as b } from "./a.js";\nconst ROWS = [[1, 2]];\ndescribe("a", () => {\n  // why\n  it.each(ROWS)(`adds ${1}`, async (x) => {\n    const y = b(x) / 2;\n    expect(y).toBe(/1/);\n  });\n});\n',
  "test_a.py":
    'from a import b as c\n@mark.parametrize("x", [1])\ndef test_a(x):\n    """Why."""\n    if x:\n        assert c(x) == \'1\'\n',
  "a_test.go":
    'package a\nimport (\n\t"testing"\n)\nfunc TestA(t *testing.T) {\n\tx := 1\n\tt.Fatal(`a`)\n}\n',
  "a.rs": "use a::{b, c};\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn a() { assert_eq!(b(), 1); }\n}\n",
  "tests/a.snap": 'exports[`a 1`] = `\n"b": 1\n`;\n',
  "setup.cfg": "[tool:pytest] # why\naddopts = -q\n",
  "package.json": '{"scripts": {"test": "npm run unit && node \'a.js\'", "unit": "vitest run"}, "jest": {}}',
};

export const TRACES = [
  'TypeError: a\n    at f (file:///app/src/a%20b.js:1:2)\n    at C:\\app\\b.ts:3\nTraceback (most recent call last):\n  File "/app/a.py", line 4, in f\n\tat com.a.B.c(B.java:5)\n',
  "tests/a.py::test_b",
];

export const SECRETS = [
  'password = "hunter2-x9Qz"\nAuthorization: Bearer abc.def.ghi\npostgres://a:b@example.com/c?token=d&e=f\n<key name="secret">a1</key>\ncurl -u a:b --token c\n',
  "-----BEGIN PRIVATE KEY-----\nMIIE\n-----END PRIVATE KEY-----\nThe API key is `sk-a1`, 密码是 a1。\nCookie: sid=a1; b=c\nCREATE USER a IDENTIFIED BY 'b';\n- name: API_KEY\n  value: |\n    ${A} eyJa.eyJb.c \x1b[1m\n",
];

export const DEBATE = [
  "<think>a</think>\n**STATUS:** ok\n## PROPOSE\nUse `rows`.\n```\na\n```\nCHALLENGE:\n1. [critical] It hangs; 2) it is slow.\n- One more\nRESPOND: Fixed.\nPlan now: rows\n---\nVERDICT: none (looks good, thanks)\nI agree. Good luck!\n",
  "【结论】：无严重问题。\n",
];

export const REPLIES = [
  'Here is the JSON:\n```json\n{"verdict":"APPROVE","summary":"a","points":[{"severity":"must-fix","title":"b","detail":"c","location":"a.js:1"}],"rulings":[]}\n```',
  '{"summary":"a","findings":[{"severity":"must-fix","text":"b","file":"./a.js:1"}],"answers":[{"id":"#p1","stance":"rebut","reason":"c"}],"position":"d","conclusion":"e"}',
];

export const DELIVERABLES = [
  "---\na: b\n---\n# Title\n<!-- hint -->\n## 1. Requirements\n- R1: It adds `a` {{b}} TBD\n**Acceptance criteria**\n1. [ ] AC1: It works [NEEDS CLARIFICATION]\n\nConstraints\n===\n| a | b |\n```\nc\n```\nComplexity: L1\n## Open questions\nWhy?\n## Tasks\n- [x] One\n",
];

export const CASES = [
  '{"version": 1, "cases": [ // why\n{"id": "a", "title": "b", "command": "c", "scope": "core", "depends_on": []},\n{"id": 2, "title": "b", "command": "c", "scope": "noncore", "dependsOn": ["a"]},\n]}',
];

export const SETTINGS = [
  '{\n  // why\n  "version": 1, /* a */\n  "redact": {"deny": ["a*b\\"", "c"], "allow": [],},\n  "mcpServers": {"a": {"command": "b"}}\n}\n',
];

/** A parser, and good inputs for it that the fuzzer damages. */
export type Target = [name: string, samples: string[], read: (text: string) => unknown];
