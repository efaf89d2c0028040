// Readers of files that git, make and whytrail keep.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reflogEntries } from "../../packages/capture/src/notes/git/reflog.ts";
import { parseVerdict } from "../../packages/history/src/verdicts/format.ts";
import { projectCommands } from "../../packages/workspace/src/commands/detect.ts";
import type { Target } from "./samples.ts";

const MAKEFILE = "CC := gcc\n.PHONY: test lint\ntest check: build\n\tgo test ./...\nlint::\n\t@vet $(A)\n";
const REFLOG = `${"0".repeat(40)} ${"a".repeat(40)} A <a@example.com> 1 +0800\tcheckout: moving from a to b\n`;

const VERDICT =
  '{"version":1,"verdict":"dismissed","decision":"a.6623","at":"2026","covers":"9b1d 1800","path":"a"}';

function readMakefile(text: string): unknown {
  const root = mkdtempSync(join(tmpdir(), "whytrail-fuzz-"));
  try {
    writeFileSync(join(root, "Makefile"), text);
    return projectCommands(root, {});
  } finally {
    rmSync(root, { recursive: true });
  }
}

export const FILE_TARGETS: Target[] = [
  ["Makefiles", [MAKEFILE], readMakefile],
  ["verdicts", [VERDICT], (text) => parseVerdict("a", text)],
  ["reflogs", [REFLOG], reflogEntries],
];
