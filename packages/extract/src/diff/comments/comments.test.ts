import { createRedactor } from "@whytrail/redact";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { extractDiff } from "../extract-diff.ts";
import { reasonStrength } from "../reasons/strength.ts";
import { scanCommentsAndStrings } from "../source/scan.ts";

const WHY = "Retry twice because the proxy drops the first call.";

/** The decisions from comments, for files that are wholly new. */
function decisionsIn(files) {
  const changes = Object.entries(files).map(([path, text]) => ({
    path,
    status: "added",
    newOid: path,
    binary: false,
    hunks: [
      { oldStart: 0, newStart: 1, lines: text.split("\n").map((line) => ({ kind: "added", text: line })) },
    ],
  }));
  const { decisions } = extractDiff(
    { files: changes, contents: new Map(Object.entries(files)) },
    createRedactor(),
  );
  return decisions.filter(({ source }) => source === "comment");
}
const reasons = (path, text) => decisionsIn({ [path]: text }).map(({ rationale }) => rationale);

describe("a comment that gives a reason", () => {
  it.each([
    ["a.ts", `// ${WHY}`],
    ["a.ts", `call(); // ${WHY}`],
    ["a.ts", "// Retry twice because the proxy\r\n// drops the first call.\r\nf();\r\n"],
    ["a.ts", `const quote = /["'\`]/; // ${WHY}`],
    ["a.ts", `const text = \`a \${f({ b: \`c\` })} d\`;\n// ${WHY}`],
    ["a.ts", `/**\n * Calls it.\n *\n * ${WHY}\n * @param x - set because it must be\n */`],
    ["a.ts", `// eslint-disable-next-line no-await-in-loop -- ${WHY}`],
    ["a.tsx", `<p>It's at https://example.com</p>\n{/* ${WHY} */}`],
    ["a.c", "char q = '\"';\n/*\n * Retry twice because the proxy\n * drops the first call.\n */"],
    ["a.rs", `fn f<'a>(x: &'a str) {} // ${WHY}`],
    ["a.go", `func f() {\n\t// ${WHY}\n}`],
    ["A.java", `// ${WHY}`],
    ["a.py", `# ${WHY}\rlimit = 3\r`],
    ["a.py", `# ${WHY}`.replaceAll(" ", "\u00a0")],
    ["a.py", `x = "#"  # ${WHY}`],
    ["a.py", `# old_call(1)\n# ${WHY}\n# retries = 3`],
    ["a.rb", `list << item\n# ${WHY}`],
    ["a.sh", `echo \${#list} $#\n# ${WHY}`],
    ["a.php", `<?php\n# ${WHY}`],
    ["a.sql", `select 1; -- ${WHY}`],
    ["a.lua", `--[[ ${WHY} ]]`],
    ["a.hs", `f x' = 1 -- ${WHY}`],
    ["a.clj", `;; ${WHY}`],
    ["a.erl", `%% ${WHY}`],
    ["a.ml", `(* ${WHY} *)`],
    ["a.ps1", `# ${WHY}`],
    ["a.css", `a { background: url(//x/y.png) } /* ${WHY} */`],
    ["a.yml", `name: it's fine # ${WHY}`],
    ["a.toml", `a = '#' # ${WHY}`],
    ["a.ini", `; ${WHY}`],
    ["a.tf", `# ${WHY}`],
    ["a.html", `<p>it's</p><!-- ${WHY} -->`],
    ["a.vue", `<script setup>\n// ${WHY}\n</script>`],
    ["Dockerfile.dev", `# ${WHY}`],
    ["Makefile", `# ${WHY}`],
  ])("is kept from %s: %j", (path, text) => {
    expect(reasons(path, text)).toEqual([WHY]);
  });

  it("has a short title, its files, and the alternative that it turns down", () => {
    const text = "// Use a queue instead of a lock because two workers share the file.";
    expect(decisionsIn({ "a.ts": text, "b.ts": text })).toMatchObject([
      {
        title: "Use a queue instead of a lock",
        files: ["a.ts", "b.ts"],
        rejected_alternatives: [{ option: "a lock" }],
      },
    ]);
  });

  it("joins Chinese lines without a space", () => {
    expect(reasons("a.py", "# 这里重试两次，因为代理会\n# 丢掉第一次请求")).toEqual([
      "这里重试两次，因为代理会丢掉第一次请求",
    ]);
  });

  it("is cut short without losing the reason, and only so many are kept", () => {
    const [long] = reasons(
      "a.ts",
      `// ${"This tells what it does. ".repeat(60)}${WHY} ${"More. ".repeat(200)}`,
    );
    expect(long).toContain(WHY);
    expect(long.length).toBeLessThanOrEqual(600);
    expect(
      reasons(
        "a.ts",
        Array.from({ length: 50 }, (_, at) => `f(); // Wait ${at} ms because ${at} is slow\n`).join("\n"),
      ),
    ).toHaveLength(3);
  });

  it("is redacted before it is split, joined or cut", () => {
    const secret = ["Xk29", "fmQ7", "zLp4", "Vw81"].join("");
    const key = [
      `-----BEGIN ${"PRIVATE"} KEY-----`,
      secret.repeat(4),
      secret.repeat(4),
      `-----END ${"PRIVATE"} KEY-----`,
    ];
    for (const lines of [
      [WHY, ...key],
      ["Hard-coded because the password is", secret],
      [`${"x ".repeat(280)}because token=${secret}${secret}`],
    ]) {
      const found = JSON.stringify(decisionsIn({ "a.ts": lines.map((line) => `// ${line}`).join("\n") }));
      expect(found).toContain("because");
      expect(found).not.toContain(secret.slice(0, 6));
    }
  });
});

describe("what is not a reason in a comment", () => {
  it.each([
    ["a.ts", `const a = "// ${WHY}";`],
    ["a.ts", `const a = \`\n// ${WHY}\n\`;`],
    ["a.go", `var a = \`\n// ${WHY}\n\``],
    ["a.rs", `let a = r#"\n" // ${WHY}\n"#;`],
    ["a.py", `a = """\n# ${WHY}\n"""`],
    ["a.sh", `cat <<'EOF'\n# ${WHY}\nEOF`],
    ["a.rb", `a = <<~TEXT\n  # ${WHY}\nTEXT`],
    ["a.sql", `select '-- ${WHY}';`],
    ["a.yml", `a: "x # ${WHY}"`],
    ["a.ts", '// throw new Error("failed because of the proxy");'],
    ["a.py", '# log.warning("skipped because it is old")'],
    ["a.c", "/* Copyright 2020 Example.\n * Because the program is free, there is no warranty. */"],
    ["a.ts", "/** Sorts the list so that the newest is first, to allow paging. */"],
    ["a.go", "// Sort orders the list so that the newest is first.\nfunc Sort() {}"],
    ["a.go", `// Code generated by stringer. DO NOT EDIT.\n\n// ${WHY}`],
    ["a.py", `# This file is autogenerated by a tool\n\n# ${WHY}`],
    ["vendor/a.go", `// ${WHY}`],
    ["deps/zlib/a.c", `// ${WHY}`],
    ["external/z/a.js", `// ${WHY}`],
    ["External/stb.h", `// ${WHY}`],
    ["extern/z/a.c", `// ${WHY}`],
    ["third_party/z/a.js", `// ${WHY}`],
    ["src/ThirdParty/a.c", `// ${WHY}`],
    ["Carthage/Checkouts/z/a.swift", `// ${WHY}`],
    ["a.min.js", `// ${WHY}`],
    ["pnpm-lock.yaml", `# ${WHY}`],
    ["test/fixtures/a.ts", `// ${WHY}`],
    [".husky/post-commit.sh", `# ${WHY}`],
    [".context/prefs/a.yml", `# ${WHY}`],
    [".env", `# ${WHY}`],
    ["CLAUDE.md", `<!-- ${WHY} -->\n# ${WHY}`],
  ])("%s: %j", (path, text) => {
    expect(reasons(path, text)).toEqual([]);
  });

  it.each(["src/deps/graph/a.ts", "src/external/stripe/a.ts", "deps/build.js", "external-api/v1/a.ts"])(
    "but %s is the project's own",
    (path) => {
      expect(reasons(path, `// ${WHY}\nrun();`)).toHaveLength(1);
    },
  );
});

it.each([
  ["Copy first, so the caller's list stays as it was", true],
  ["Sorted here since the index needs it", true],
  ["Close it now, otherwise Windows will refuse the rename", true],
  ["Cached to avoid a second query", true],
  ["Workaround for a Safari bug", true],
  ["Skip it as it is already sent", true],
  ["Safari doesn't support lookbehind", true],
  ["先加锁，避免重复扣款", true],
  ["必须先关闭，否则会泄漏连接", true],
  ["Returns true if it is open, otherwise false", false],
  ["Otherwise fall back to the default", false],
  ["Milliseconds since the epoch", false],
  ["Available since 2.1", false],
  ['Prints "skipped because it is old"', false],
  ["The bytes read so far", false],
  ["Checks the flag and, if so, the mode", false],
  ["The number of items to keep", false],
  ["Same as it is in the header", false],
  ["It shows 0 instead of 1", false],
  ["如果存在返回用户，否则返回空", false],
  ["获取用户列表", false],
])("%s: gives a reason is %s", (sentence, expected) => {
  expect(reasonStrength(sentence, "comment") > 0).toBe(expected);
});

it("scans any text into spans that are in order and within it", () => {
  const pieces = [
    "/*",
    "*/",
    "//",
    "#",
    "--",
    "\n",
    '"',
    "'",
    "`",
    "${",
    "}",
    "\\",
    "/",
    "<<A",
    "A",
    " ",
    "<!--",
    "<script>",
    "=",
  ];
  const languages = [
    "js",
    "c",
    "jvm",
    "go",
    "rust",
    "php",
    "python",
    "ruby",
    "shell",
    "yaml",
    "toml",
    "sql",
    "lua",
    "markup",
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { size: "medium" }),
      fc.constantFrom(...languages),
      (parts, language) => {
        const text = parts.join("");
        const edges = [
          0,
          ...scanCommentsAndStrings(text, language).flatMap(({ start, end }) => [start, end]),
          text.length,
        ];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

describe("a comment in Chinese", () => {
  it("keeps its clauses apart, and its translation out of the title", () => {
    const text = "// 代理会断开连接\n// 所以改用轮询\n// Proxies drop idle sockets here";
    expect(decisionsIn({ "a.c": text })).toMatchObject([{ title: "代理会断开连接，所以改用轮询" }]);
  });

  it.each([
    ["a.c", "// 不支持的传输地址"],
    ["a.c", "// TODO: does not support wss now"],
    ["3rdpart/a.c", "// 代理会断开连接，所以改用轮询"],
  ])("gives no reason of this project's in %s: %s", (path, text) => {
    expect(reasons(path, text)).toEqual([]);
  });
});
