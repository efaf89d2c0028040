// What reads a rejected option, and the files through which it could come in.
import { newDecision } from "@whytrail/extract";
import { knownSpellings } from "../../packages/check/src/rejected/apis.ts";
import { readContents } from "../../packages/check/src/rejected/contents.ts";
import { watchedFiles } from "../../packages/check/src/rejected/files.ts";
import { keysOfFile } from "../../packages/check/src/rejected/keys.ts";
import { readRejections } from "../../packages/check/src/rejected/rejections.ts";
import { findUses } from "../../packages/check/src/rejected/uses.ts";
import type { Target } from "./samples.ts";

const OPTIONS = [
  "Use `a.b()` instead of a Kafka cluster (or Redis/NATS) for jobs",
  "不用 moment.js，改用 std::a::b 或 shell=True, new A(b)",
];

const FILES = {
  "a.tsx": 'import { a } from "@b/c-js";\nconst d = require("e"); // f\neval(g("md5"), <p>h</p>);\n',
  "a.py": 'from a.b import c, d\nimport e\n"""f"""\nhashlib.md5(eval(g))\n',
  "a.go": 'import (\n\ta "github.com/b/go-c/v2"\n)\nvar d = md5.Sum(e)\n',
  "a.rs": "use crate::a;\nmod b;\nfn c() { d::e(); }\n#[cfg(test)]\nmod f {}\n",
  "compose.yaml": 'services:\n  a:\n    build: .\n  b:\n    image: "c/d:1" # e\n',
  "Cargo.toml": '[dependencies.a]\nversion = "1" # b\n',
};

function readOption(text: string): unknown {
  const decision = newDecision({ title: "A", rejected_alternatives: [{ option: text, reason: "b" }] });
  const patterns = readRejections(decision).flatMap(({ spellings }) =>
    spellings.map(({ pattern }) => pattern),
  );
  return [patterns.map((pattern) => new RegExp(pattern)), readRejections({ ...decision, title: text })];
}

function readFile(path: string, text: string): unknown {
  const lines = text.split("\n").map((line) => ({ kind: "added" as const, text: line }));
  const hunks = [{ oldStart: 0, newStart: 1, lines }];
  return watchedFiles([{ path, status: "added", binary: false, hunks }]).map((file) => {
    const source = readContents(file, text)?.source;
    const spellings = ["eval", "md5"].flatMap(knownSpellings);
    return [keysOfFile(file, "added"), source && spellings.map((one) => findUses(source, one))];
  });
}

export const REJECTED_TARGETS: Target[] = [
  ["check: options", OPTIONS, readOption],
  ...Object.entries(FILES).map(
    ([path, sample]): Target => [`check: ${path}`, [sample], (text) => readFile(path, text)],
  ),
];
