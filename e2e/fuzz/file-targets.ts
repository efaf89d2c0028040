// Readers of files that git, make and whytrail keep.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newDecision } from "@whytrail/extract";
import { repoAt } from "@whytrail/git";
import { reflogEntries } from "../../packages/capture/src/notes/git/reflog.ts";
import { GuardFile, type KeptGuard } from "../../packages/check/src/store/guard-file.ts";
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

const GUARD: KeptGuard = {
  context_id: "a",
  id: "a.6623",
  commit: undefined,
  decision: newDecision({ title: "Use rows", rejected_alternatives: [{ option: "Redis", reason: "cost" }] }),
  files: ["a.js"],
  summary: "Use rows",
  created: "2026",
  revised: 0,
  isStored: true,
};
const GUARD_LINE = `${JSON.stringify(GUARD)}\n`;
const GUARD_FILES = {
  guards: GUARD_LINE.length.toString(16).padStart(8, "0") + GUARD_LINE,
  keys: "\0\0\0\0\x01\0\0\0".repeat(2100),
  json: '{"version":1,"bytes":0,"state":{"rules":"a"}}',
};

/** With one of its three files replaced, a guard file can still be read, and finds what is added next. */
function useGuardFile(ending: string, text: string): unknown {
  const root = mkdtempSync(join(tmpdir(), "whytrail-fuzz-"));
  try {
    const file = new GuardFile(repoAt(root, ".git"), "recent");
    file.clear();
    file.add([GUARD]);
    writeFileSync(join(root, `.git/whytrail/guards/recent.${ending}`), text);
    const read = [file.readState(), file.find(["redis"])];
    file.add([{ ...GUARD, id: "b.6623" }]);
    if (ending !== "keys" && !file.find(["redis"]).some(({ id }) => id === "b.6623"))
      throw new Error("The new guard was not found.");
    return read;
  } finally {
    rmSync(root, { recursive: true });
  }
}

export const FILE_TARGETS: Target[] = [
  ["Makefiles", [MAKEFILE], readMakefile],
  ["verdicts", [VERDICT], (text) => parseVerdict("a", text)],
  ...Object.entries(GUARD_FILES).map(
    ([ending, sample]): Target => [`guard file: ${ending}`, [sample], (text) => useGuardFile(ending, text)],
  ),
  ["reflogs", [REFLOG], reflogEntries],
];
