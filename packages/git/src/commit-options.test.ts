import fc from "fast-check";
import { expect, test } from "vitest";
import { commandFromPs, parseGitCommand } from "./command-line.ts";
import { readCommitOptions } from "./commit-options.ts";

const plain = (options) => options && Object.fromEntries(options);
const exact = (...args) =>
  plain(readCommitOptions(parseGitCommand(["git", "-c", "a=b", "-C", "commit", "commit", ...args], true)));
const joined = (line) => plain(readCommitOptions(commandFromPs(`git commit ${line}\n`)));

test.each([
  [["-qam", "a", "-mb"], { quiet: [""], all: [""], message: ["a", "b"] }],
  [["--mess=--amend", "--amen"], { message: ["--amend"], amend: [""] }],
  [["-m", "--amend", "--", "-n"], { message: ["--amend"], "--": ["-n"] }],
  [["-Smkey", "-uno", "-F", "-"], { "gpg-sign": ["mkey"], "untracked-files": ["no"], file: ["-"] }],
  [["-n", "--verify", "-e", "--no-edit"], { "no-verify": [], edit: [] }],
  [["--allow-empty", "--author", "-m"], { "allow-empty": [""], author: ["-m"] }],
  [["--a"], undefined],
  [["--from-a-later-git", "-m", "a"], undefined],
])("git commit %j", (args, options) => {
  expect(exact(...args)).toEqual(options);
});

test.each([
  [
    "-am fix: a  b\\012c -m why --no-verify",
    { all: [""], message: ["fix: a  b\nc", "why"], "no-verify": [""] },
  ],
  ["--amend --no-edit", { amend: [""], edit: [] }],
  ["-m a - b -1", { message: ["a - b -1"] }],
  ["-m explain --amend better", undefined],
  ["-m a -- file", undefined],
  ["--message=a --amend b", undefined],
])("from ps: git commit %s", (line, options) => {
  expect(joined(line)).toEqual(options);
});

test("a message is never taken for an option", () => {
  const word = fc.oneof(fc.string(), fc.constantFrom("--amend", "-n", "--", "-m", "-"));
  const property = fc.property(fc.array(word, { minLength: 1 }), (messages) => {
    expect(exact(...messages.flatMap((message) => ["-m", message]))).toEqual({ message: messages });
  });
  fc.assert(property, { seed: 1 });
});
