import { expect, test } from "vitest";
import { shellEvents } from "./shell.ts";

const MADE = "[main (root-commit) 1a2b3c4] Subject\n";
const PATCH =
  "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** Delete File: c\n*** End Patch";

test.each([
  ["git add -A && git commit -qm x\n", true, "", "committed"],
  ["A=1 /usr/bin/git -C sub -c a.b=c commit -m x 2>&1 && ls", true, "", "committed"],
  ["git commit -m x && git push", false, MADE, "committed"],
  ["git commit -m x | tail -3", true, MADE, "committed"],
  [`git commit -m "$(cat <<'EOF'\nIt's "done" (really\nEOF\n)" && ls`, true, "", "committed"],
  ["git commit -m x | tail -3", true, "nothing to commit", ""],
  ["git commit -m x; ls", true, "", ""],
  ["git diff --quiet || git commit -qam x", true, "", ""],
  ["git commit -qm x &", true, "", ""],
  ["git commit -m x", false, "", ""],
  ["git commit --dry-run", true, "", ""],
  ["git log --grep commit", true, MADE, ""],
  ["echo 'git commit' # ; git commit", true, MADE, ""],
  ["cat > a <<'EOF'\ngit commit\n$b\nEOF", true, "", "/repo/a +git commit,$b -"],
  ["cd sub && cat <<-E >>'a b'\n\tx\n\tE\ngit commit -qam x", true, "", "/repo/sub/a b +x - committed"],
  ["(cd sub; ls); tee -a a >/dev/null <<E\nx\nE", true, "", "/repo/a +x -"],
  ["cat > a <<E\nx\nE", false, "", ""],
  ["cd $DIR && cat > a <<E\nx\nE", true, "", ""],
  ["cat > ~/a <<E\nx\nE", true, "", ""],
  ["python3 - > a <<E\nx\nE", true, "", ""],
  [
    `apply_patch <<'P'\n${PATCH}\nP`,
    true,
    "Success. Updated the following files:",
    "/repo/b +y -x /repo/c + -",
  ],
  [`apply_patch '${PATCH}'; true`, true, "Failed to find expected lines", ""],
])("%j, with success %s and the output %j, gives %j", (script, isOk, output, expected) => {
  const events = shellEvents(script, "/repo", { isOk, output });
  const shown = events.map(({ kind, path, added, removed }) =>
    path ? `${path} +${added} -${removed}` : kind,
  );
  expect(shown.join(" ")).toBe(expected);
});
