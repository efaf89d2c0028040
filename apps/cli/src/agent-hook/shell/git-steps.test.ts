import { expect, test } from "vitest";
import { readGitSteps } from "./git-steps.ts";

const commits = (line: string) => readGitSteps(line, "/r").filter((step) => step.kind === "commit");

test.each([
  [
    `git add a && git commit -m "$(cat <<'EOF'\nfix: it's (a) $x "b"\n\nBody )\nEOF\n)"`,
    `fix: it's (a) $x "b"\n\nBody )`,
  ],
  ["git commit -am one -m 'two'", "one\n\ntwo"],
  ["git commit --message=$'a\\n\\nb' --trailer Reason=c", "a\n\nb\n\nReason: c"],
  ["git commit -F - <<-EOF\n\ta\n\tEOF", "a\n"],
  ["git commit -F- <<< a", "a\n"],
  ["printf '%s\\n' a '' b | git commit --file=-", "a\n\nb\n"],
  ["cat > /no/m <<'E'\na\nE\necho -e '\\nb' >> /no/m; git commit -F /no/m", "a\n\nb\n"],
  ['f=$(mktemp); echo a | tee "$f" >/dev/null; git commit -m "$(<"$f")" 2>&1 | tail -3', "a"],
  ['export M="a b"; env X=1 /usr/bin/git -c a=b --no-pager commit -m "$M"', "a b"],
  [`bash -lc 'timeout 60 git commit -m "a"'`, "a"],
  ["git diff --cached --quiet || git commit -m a", "a"],
  ["if true; then { git commit -m a; } > log; fi", "a"],
  ["out=$(git commit -m a)", "a"],
  ['git commit -m "a $(date)"', undefined],
  ['git commit -m "$UNSET"', undefined],
  ["./draft > m; git commit -F m", undefined],
  ["git commit", undefined],
])("the message of %j", (line, message) => {
  expect(commits(line).map((step) => step.message)).toEqual([message]);
});

test.each([
  "echo git commit -m a",
  'echo "x && git commit -m a"',
  "git log --grep commit | grep commit",
  "cat > notes <<EOF\ngit commit -m a\nEOF",
  "gh pr create --body \"$(cat <<'EOF'\ngit commit -m a\nEOF\n)\"",
  "# git commit -m a",
  "f() { git commit -m a; }",
  "git commit --dry-run -m a",
  "git commit --help",
  "git commit-tree -m a HEAD:",
  "git help commit",
  "ssh host git commit -m a",
  'cd "$ELSEWHERE" && git commit -m a',
  "git --git-dir=/x commit -m a",
  "WHYTRAIL=0 git commit -m a",
  "git commit -m 'unclosed",
])("%j is no commit to look at", (line) => {
  expect(readGitSteps(line, "/r")).toEqual([]);
});

test.each([
  ["cd a && git -C b -C c commit -m x", { cwd: "/r/a/b/c" }],
  ["(cd a && ls); cd b || cd c; git commit -m x", { cwd: "/r/b" }],
  ["git commit -m x -- src/{a,b}.ts *.md", { paths: ["src/a.ts", "src/b.ts", "*.md"] }],
  ["npx -y whytrail log 'a, because b' && git commit -m x", { isLogged: true }],
  ["whytrail log --commit HEAD a && git commit -m x", { isLogged: false }],
  ["git commit -m x && whytrail log a", { isLogged: false }],
  ["git checkout -b b && git add . && git commit -m x", { isUncertain: false }],
  ["git add $(ls) && git commit -m x", { isUncertain: true }],
  ["git reset --soft HEAD~2 && git commit -m x", { isUncertain: true }],
  ["git merge --squash b && git commit -m x", { isUncertain: true }],
])("%j", (line, expected) => {
  expect(commits(line)).toMatchObject([expected]);
});
