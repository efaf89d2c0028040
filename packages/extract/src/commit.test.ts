import { findRepo, ObjectReader } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { tempRepo } from "@whytrail/testing/vitest";
import { describe, expect, it } from "vitest";
import { extractCommit } from "./commit.ts";
import { EXTRACTORS, extractDiff } from "./diff/extract-diff.ts";
import { readChangesToExtract } from "./diff/read.ts";

/** Commits `before`, then `after`, in which null deletes a file. */
async function changesOf(before, after) {
  const repo = tempRepo();
  repo.commit("before", before);
  for (const path of Object.keys(after)) if (after[path] === null) repo.git("rm", "-q", path);
  repo.commit("after", Object.fromEntries(Object.entries(after).filter(([, text]) => text !== null)));
  const objects = new ObjectReader(repo.dir);
  try {
    return await readChangesToExtract(await findRepo(repo.dir), objects, "HEAD^", "HEAD");
  } finally {
    objects.close();
  }
}
const found = async (before, after, message = "chore: work") =>
  extractCommit({ message, changes: await changesOf(before, after) }, createRedactor());
const titles = async (before, after) => (await found(before, after)).decisions.map(({ title }) => title);
const edit = (path, before, after) => titles({ [path]: before }, { [path]: after });
const WHY = "Retry twice because the proxy drops the first call.";
const secret = ["hunter", "2Xk29fmQ7"].join("");

describe("dependencies", () => {
  it.each([
    [
      "package.json",
      '{"version":"1.0.0","dependencies":{"a":"^1.0.0","b":"2","moved":"1"},"peerDependencies":{"a":">=1"}}',
      '\uFEFF{"version":"1.0.1","dependencies":{"a":"^1.1.0","@s/c":"3.0.0"},"devDependencies":{"moved":"1"},"peerDependencies":{"a":">=1"}}',
      ["Add dependency @s/c 3.0.0", "Remove dependency b", "Update dependency a ^1.0.0 → ^1.1.0"],
    ],
    [
      "requirements-dev.txt",
      "Flask==2.0\nold\nPy_YAML>=5\n",
      Buffer.from(
        "\uFEFF-r base.txt\r\nflask == 3.0 \\\r\n  --hash=sha256:ab\r\npy-yaml>=5 # same\r\nnew[x]>=1,<2; python_version<'3.9'\r\n",
      ),
      ["Add dependency new >=1,<2", "Remove dependency old", "Update dependency flask 2.0 → 3.0"],
    ],
    [
      "pyproject.toml",
      '[project]\ndependencies = ["a>=1"]\n[tool.poetry.dependencies]\npython = "^3.9"\nb = "^1"',
      '[project]\nkeywords = ["no"]\ndependencies = ["a>=2"]\n[dependency-groups]\ndev = ["c", {include-group = "x"}]\n[tool.poetry.dependencies]\npython = "^3.12"',
      ["Add dependency c", "Remove dependency b", "Update dependency a >=1 → >=2"],
    ],
    [
      "crates/x/Cargo.toml",
      '[package]\nversion = "1"\n[dependencies]\na = "1.0"\nb = "1"',
      '[package]\nversion = "2"\n[dependencies.a]\nversion = "1.1"\n[target.\'cfg(unix)\'.dependencies]\nc.workspace = true',
      ["Add dependency c", "Remove dependency b", "Update dependency a 1.0 → 1.1"],
    ],
    [
      "go.mod",
      "go 1.21\nrequire x.org/b v1.0.0\nrequire (\n\tx.org/a v1.0.0\n)\n",
      "go 1.22\nrequire (\n\tx.org/a v1.2.0\n\tx.org/c v0.1.0\n\tx.org/d v1.0.0 // indirect\n)\nexclude (\n\tx.org/e v1.0.0\n)\n",
      [
        "Add dependency x.org/c v0.1.0",
        "Remove dependency x.org/b",
        "Update dependency x.org/a v1.0.0 → v1.2.0",
      ],
    ],
  ])("are compared in %s", async (path, before, after, expected) => {
    expect(await edit(path, before, after)).toEqual(expected);
  });

  it("never show a URL", async () => {
    const url = `https://me:${secret}@example.com/a.git`;
    const files = {
      "package.json": JSON.stringify({ dependencies: { a: `git+${url}` } }),
      "Cargo.toml": `[dependencies]\nb = { git = "${url}" }`,
      "requirements.txt": `--index-url ${url}\nc @ git+${url}\n-e git+${url}#egg=d\n${url}`,
    };
    expect(await titles({}, files)).toEqual(["Add dependencies b, a, c, d"]);
  });

  it("are not reported as gone when a manifest is broken, or when they only move", async () => {
    expect(await edit("package.json", '{"dependencies":{"a":"1"}}', '{"dependencies":{')).toEqual([]);
    const moved = { "requirements.txt": null, "pyproject.toml": '[project]\ndependencies = ["a==1"]' };
    expect(await titles({ "requirements.txt": "a==1\n" }, moved)).toEqual([]);
  });

  it("are grouped, with no rationale", async () => {
    const many = Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`package-${at}`, "1.0.0"]));
    const { decisions } = await found(
      {},
      { "package.json": JSON.stringify({ dependencies: many }, null, 2) },
    );
    expect(decisions).toMatchObject([
      {
        title: expect.stringMatching(/^Add dependencies package-0 1.0.0, .* and 495 more$/),
        rationale: "",
        source: "diff",
        files: ["package.json"],
      },
    ]);
    expect(JSON.stringify(decisions).length).toBeLessThan(1000);
  });
});

describe("exports", () => {
  it.each([
    [
      "a.ts",
      "export function f(a) {}\nexport const gone = 1;\nexport const sum = (1 + 2) * 3;\nexport {\n  x,\n};\n",
      "export function f(a, b) {}\nexport const sum = (1 + 5) * 3;\nexport {\n  x,\n  y as z, // new\n};\nconst t = `\nexport const fake = 1\n`;\n/*\nexport class Off {}\n*/",
      ["Add export z", "Remove export gone", "Change the parameters of f"],
    ],
    ["a.ts", "export const f = (a = 'x', b) => a\n", 'export const f = (\n  a = "x",\n  b,\n) => a;\n', []],
    [
      "a.cjs",
      "module.exports = { a };\n",
      "module.exports = { a, b: f(x, y) };\nexports.c = 1;\n",
      ["Add exports b, c"],
    ],
    [
      "a.py",
      "def old():\n  pass\n",
      'class New:\n  def method(self): pass\ndef _private(): pass\n"""\ndef fake():\n"""',
      ["Add export New", "Remove export old"],
    ],
    [
      "a.rs",
      "pub struct S;\n",
      "pub struct S;\npub(crate) fn inner() {}\nimpl<T: Into<u8>> S {\n    pub const fn new() {}\n}\npub use x::{a, b::C as D};\n",
      ["Add exports S::new, a, D"],
    ],
    [
      "a.go",
      "package a\n",
      "package a\nfunc (s *Server) Run() {}\nfunc (s *inner) Run2() {}\nfunc hidden() {}\nconst (\n\tMax = 1\n\tmin = 0\n)\n",
      ["Add exports Server.Run, Max"],
    ],
    ["main.go", "package main\n", "package main\nfunc Run() {}\n", []],
  ])("are compared in %s", async (path, before, after, expected) => {
    expect(await edit(path, before, after)).toEqual(expected);
  });
});

describe("files", () => {
  it("are named by kind, without a value of theirs", async () => {
    const findings = await found(
      { "tsconfig.json": "{}", ".travis.yml": "a: b" },
      {
        ".env.production": `KEY=${secret}`,
        "tsconfig.json": '{"strict":true}',
        ".travis.yml": null,
        "db/migrations/0002_users.sql": "create table users();",
        "src/a.test.ts": "export const a = 1;",
        "tests/fixtures/config.json": "{}",
      },
    );
    expect(findings.decisions.map(({ title }) => title)).toEqual([
      "Add migration db/migrations/0002_users.sql",
      "Add config file .env.production",
      "Change config file tsconfig.json",
      "Remove CI file .travis.yml",
    ]);
    expect(findings.tests).toEqual([{ command: "", result: "not run", files: ["src/a.test.ts"] }]);
    expect(JSON.stringify(findings)).not.toContain(secret);
  });

  it("that moved together are one move, and add no export or comment", async () => {
    const [a, b, c] = ["a", "b", "c"].map(
      (name) => `// ${name}: ${WHY}\nexport const ${name} = "${name.repeat(200)}";\n`,
    );
    const before = { "src/a.ts": a, "src/x/b.ts": b, "c.ts": c };
    const after = {
      "src/a.ts": null,
      "src/x/b.ts": null,
      "c.ts": null,
      "lib/a.ts": a,
      "lib/x/b.ts": b,
      "d.ts": c,
    };
    expect(await titles(before, after)).toEqual(["Move c.ts to d.ts, 2 files from src/ to lib/"]);
  });
});

describe("comments that were there before", () => {
  const long = "// We retry this call twice because the office proxy drops the first request of each day.";
  it.each([
    ["re-indented", `${long}\nf();\n`, `if (x) {\n  ${long}\n  f();\n}\n`],
    ["rewrapped", `${long}\n`, `/* ${long.slice(3).replace("office ", "office\n * ")} */\n`],
    ["corrected", `${long.replace("first", "frist")}\n`, `${long}\n`],
    ["given another line", `${long}\n`, `${long}\n// See the notes for this.\n`],
  ])("are not new when %s", async (_, before, after) => {
    expect(await edit("a.ts", before, after)).toEqual([]);
  });

  it("are not new when moved to another file", async () => {
    expect(
      await titles(
        { "a.ts": `${long}\nf();\n`, "b.py": "g()\n" },
        { "a.ts": "f();\n", "b.py": `#${long.slice(2)}\ng()\n` },
      ),
    ).toEqual([]);
  });

  it("are read whole when a reason is added inside them, and a string is still a string", async () => {
    const file = (line) =>
      `/*\n  Calls the proxy.\n${line}*/\nconst text = \`\n${line && `// Kept because it is a sample\n`}\`;\n`;
    const { decisions } = await found({ "a.ts": file("") }, { "a.ts": file(`  ${WHY}\n`) });
    expect(decisions).toMatchObject([
      { rationale: `Calls the proxy. ${WHY}`, source: "comment", files: ["a.ts"] },
    ]);
  });
});

describe("a commit", () => {
  it("has the message's findings first, redacted, and no comment that repeats them", async () => {
    const message = `fix: flaky upload\n\nDecision: ${WHY}\nRoot cause: password=${secret} had expired`;
    const findings = await found({}, { "a.ts": `// ${WHY}\nexport const a = 1;\n` }, message);
    expect(findings.decisions.map(({ source }) => source)).toEqual(["message", "diff"]);
    expect(findings.bugs[0].root_cause).toBe("password=[REDACTED] had expired");
  });

  it("lists every file but the history's, and fetches no blob that is not needed", async () => {
    const after = {
      ".context/history/commits.jsonl": "{}\n",
      ".context/config.json": "{}",
      "a.ts": "f(2);\n",
      "yarn.lock": "x\n",
    };
    const { files, contents, truncated } = await changesOf({ "a.ts": "f(1);\n" }, after);
    expect(files.map(({ path, hunks }) => [path, hunks.length])).toEqual([
      [".context/config.json", 0],
      ["a.ts", 1],
      ["yarn.lock", 0],
    ]);
    expect([contents.size, truncated]).toEqual([0, false]);
  });

  it("is analysed up to 2 MB of diff", async () => {
    const text = `call(${"1".repeat(90)});\n`.repeat(4000);
    const changes = await changesOf(
      {},
      Object.fromEntries([..."abcdefgh"].map((name) => [`${name}.ts`, name + text])),
    );
    const kept = changes.files
      .flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines.map((line) => line.text)))
      .join("\n");
    expect([changes.files.length, changes.truncated, Math.round(kept.length / 2 ** 20)]).toEqual([
      8,
      true,
      2,
    ]);
    expect(kept.length).toBeLessThan(2 * 2 ** 20);
  });

  it("calls nothing new that may have come from a deleted file which was not read", async () => {
    const kept = `// ${WHY}\nexport const a = 1;\n`;
    const before = { "old.ts": `${"call(1, 2, 3);\n".repeat(40_000)}${kept}` };
    expect(await titles(before, { "old.ts": null, "new.ts": kept })).toEqual([]);
  });

  it("keeps the other findings when one extractor fails", async () => {
    const failing = { extract: () => JSON.parse("{") };
    const { decisions } = extractDiff(await changesOf({}, { "a.ts": `// ${WHY}` }), createRedactor(), [
      failing,
      ...EXTRACTORS,
    ]);
    expect(decisions).toMatchObject([{ rationale: WHY }]);
  });
});

describe("a copied file", () => {
  const source = `// ${WHY}\nretry(2);\nsend();\nclose();\n`;
  const reasons = async (before, after) =>
    (await found(before, after)).decisions.flatMap(({ rationale }) => rationale || []);

  it.each([
    ["net.js", "other.js", source],
    ["src/net.js", "src/net-v2.js", source.replace("send", "post")],
    ["apps/web/src/net.js", "apps/admin/src/net.js", `${source}log();\n`],
  ])("does not repeat the comment of %s in %s", async (from, to, text) => {
    expect(await reasons({ [from]: source }, { [to]: text })).toEqual([]);
  });

  it("gives the reason that is new in it", async () => {
    const added = "Wait first because the disk is slow.";
    expect(await reasons({ "a.js": source }, { "b.js": `${source}// ${added}\n` })).toEqual([added]);
  });
});
