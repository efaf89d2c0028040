import fc from "fast-check";
import { describe, it } from "vitest";
import { play } from "../fixtures/scene.ts";

// `commit <files> => <notes>` commits those files, and checks which notes it takes. See ../fixtures/scene.ts.
const MERGE = "git switch -qc f; edit a; commit a; git switch -q main; edit a; commit a";

describe.each([
  ["with the index hook", true],
  ["without it", false],
])("%s", (_, isWatched) => {
  it.each([
    "edit a; note A; edit a; edit b; commit a b => A",
    "edit a; note A; rewrite a; commit a => A",
    "edit a; note A; git stash -q; edit a; commit a; git checkout -q stash -- a; commit a => A",
    "edit a; note A; git stash -q -- a; edit a; commit a; stranded",
    "edit a; note A; git stash -q; git switch -q old; git stash pop -q; format a; commit a => A",
    "edit a; note A; git reset -q --hard; stranded A; edit a; commit a; stranded A",
    "edit a; note A; git switch -q old; listed A; commit a => A",
    "edit a; note A; git switch -qf old; edit a; commit a",
  ])("%s", (steps) => play(steps, { isWatched }));
});

it.each([
  // Work that is thrown away, or only reworked.
  "edit a; note A; git restore a; edit a; commit a; stranded A",
  "edit a; edit b; note A; git checkout -q a; edit a; commit a; commit b => A",
  "edit a; note A a; git restore .; edit a; commit a",
  "edit a; git add a; note A; git reset -q; rewrite a; commit a => A",
  "edit new; note A; git clean -qf; git add .; edit new; commit new",
  "edit a; note A; git commit -qam unseen; stranded A; edit a; commit a",
  // Several pieces of work in one checkout.
  "edit a; note A; edit b; note B; commit b => B; commit a => A",
  "edit a; note A; note B; edit b; commit b; commit a => A B",
  "edit a; edit new; note A; commit a => A",
  "edit a; note A; git add a; edit a; note B; commit => A; commit a => B",
  "edit a; edit b; note A b; note B; commit a => B; commit b => A",
  "edit a.ts; edit b; note src/a.ts; commit b; commit a.ts => src/a.ts",
  "edit a; note A b; commit a; edit b; commit b => A",
  "edit a; note A; git mv a moved; commit moved => A",
  "edit new; note A new; mv new moved; commit moved => A",
  "git mv a moved; note A; git stash -q; git stash pop -q; commit . => A",
  "echo a, >a; note A; git stash -q; edit a; commit a; sed -i.old 1s/a/a,/ a; commit a => A",
  "rm a; note A; edit b; commit b; commit a => A",
  // Conversations.
  "as 1; note A; as 2; note B; edit a; edit b; commit b => B; as 1; commit a => A",
  "edit a; edit b; as 1; note A; as 2; note B; commit b => B; as 1; commit a => A",
  "edit a; as 1; note A; as 2; note B; as person; commit a => A; edit b; commit b => B",
  "as 1; edit a; note A; edit b; commit b; commit a => A",
  "edit a; as 1; note A; as 2; note B; as 1; edit b; commit b => A; as 2; commit a => B",
  "as 1; edit a; note A; git stash -q; edit b; commit b",
  "as 1; edit a; note A; as 2; edit b; commit a b => A",
  "edit a; as 2; note B; as 1; commit a; as 2; edit b; commit b => B",
  // A note before its edits.
  "note A; edit a; commit a => A",
  "edit debug.log; note A; edit a; commit a => A",
  "edit left; edit b; commit b; note A; edit a; commit a => A",
  "note A; edit a; git stash -q; edit b; commit b; git stash pop -q; commit a => A",
  "note A; edit new; git stash -qu; edit b; commit b; git stash apply -q; commit new => A",
  "edit b; git stash -q; note A; edit a; commit a => A",
  "note A; edit a; git switch -q old; commit a => A",
  "note A; git switch -q old; edit a; commit a; stranded; git switch -q main; edit a; commit a => A",
  // Branches.
  "note A; git switch -qc f; edit a; git stash -q; git switch -q main; edit b; commit b",
  "note A; git branch -m f; note B; grep -q ^A .context/current/branches/f/session.log; edit a; commit a => A B",
  "note A; git switch -qc hotfix old; edit a; commit a",
  "git switch -qc f; note A; git switch -q main; git branch -m f g; stranded; git switch -q g; edit a; commit a => A",
  "git switch -qc f; note A; git switch -q main; git branch -D f; git switch -qc f; edit a; commit a; stranded A",
  "git switch -q --detach; note A; git switch -q main; git switch -q --detach old; edit a; commit a; stranded A",
  "git switch -q --detach; note A; edit a; commit a => A",
  "note A; git bisect start main old~; note B; git bisect reset; edit a; commit a => A B",
  "note A; git bisect start main old~; edit a; commit a",
  // Amends, reverts, picks and merges.
  "note A; amend => A",
  "note A b; amend; note B c; amend => B",
  "edit a; note A; amend; amend a => A",
  "note A; edit a; amend; commit a => A",
  "note A; note Undo-it; revert => Undo-it; edit a; commit a => A",
  "edit a; note Undo-it; revert; commit a => Undo-it",
  `${MERGE}; note A; git merge f; rewrite a; note B; merge a => B; edit b; commit b => A`,
  `${MERGE}; git merge f; hand A; rewrite a; merge a => A`,
  `${MERGE}; git merge f; note A; git merge --abort; edit a; commit a; stranded A`,
  `${MERGE}; git cherry-pick f; note A; rewrite a; pick a => A`,
  // Other work trees.
  "git worktree add -q ../w old; edit a; note A; git stash -q; in w; git stash pop -q; commit a => A; in repo; listed",
  "git worktree add -q ../w old; edit a; note A; cp a ../w; in w; commit a; in repo; commit a => A",
  "git worktree add -q ../w old; in w; note A; in repo; git worktree remove ../w; git switch -q old; listed A; edit a; commit a => A",
  "git worktree add -q ../w old; in w; edit a; note A; in repo; git worktree remove -f ../w; stranded A; git switch -q old; listed A; edit a; commit a",
  // Notes written by hand.
  "edit a; hand A; git stash -q; edit b; commit b; git stash pop -q; commit a => A",
  "edit a; hand A; git switch -q old; commit a => A",
  "edit a; hand A; edit b; hand B; commit b => B; commit a => A",
  "edit a; hand A; edit b; hand B; commit a => A; edit c; commit c; commit b => B",
  "hand A; listed A; git clean -qfdx; edit a; commit a => A; listed",
  "edit a; note A; sed -i.old s/^A/B/ $LOG; edit b; commit b; commit a => B",
  "edit a; note A; rm $LOG; commit a; listed; stranded",
  "edit a; note A; git clean -qfdx; listed A; grep -q ^A $LOG; rm $LOG; listed",
  "edit a; note A; git stash -qa; listed A; note B; edit b; commit b => B; git stash pop -q; commit a => A; listed",
  "edit a; note A; git stash -qa; git checkout -q stash -- a; commit a => A; git stash pop -q; listed",
])("%s", (steps) => play(steps));

/** Turns random moves into steps, with what each commit must take. Every edit but a hotfix gets notes at once. */
function scriptOf(moves) {
  const steps = [];
  const thrownAway = [];
  let dirty = new Map();
  let stashed = new Map();
  for (const [at, [move, file]] of moves.entries()) {
    const notes = dirty.get(file);
    if (move === "work") {
      const names = at % 3 ? [`N${at}`] : [`N${at}`, `N${at}b`];
      steps.push(`edit ${file}`, ...names.map((name) => `note ${name}`));
      dirty.set(file, [...(notes ?? []), ...names]);
    } else if (move === "commit") {
      steps.push(`edit ${file}`, `commit ${file}${notes ? ` => ${notes.join(" ")}` : ""}`);
      dirty.delete(file);
    } else if (move === "restore" && notes) {
      steps.push(`git restore ${file}`);
      thrownAway.push(...notes);
      dirty.delete(file);
    } else if (move === "stash" && stashed.size === 0 && dirty.size > 0) {
      steps.push("git stash -q");
      [stashed, dirty] = [dirty, new Map()];
    } else if (move === "stash" && stashed.size > 0 && dirty.size === 0) {
      // Unlike `pop`, this cannot conflict with a hotfix of the same file.
      steps.push(
        `git checkout -q stash -- ${[...stashed.keys()].join(" ")} && git reset -q && git stash drop -q`,
      );
      [stashed, dirty] = [new Map(), stashed];
    } else if (move === "switch") steps.push(`git branch b${at} && git switch -q b${at}`);
    else if (move === "clean") steps.push("git clean -qfdx");
  }
  const inOrder = thrownAway.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return [...steps, ["stranded", ...inOrder].join(" ")].join("; ");
}

it("gives each note to the commit of its edit, and strands it only when that edit is thrown away", async () => {
  const move = fc.constantFrom(
    "work",
    "work",
    "commit",
    "commit",
    "restore",
    "stash",
    "stash",
    "switch",
    "clean",
  );
  const moves = fc.array(fc.tuple(move, fc.constantFrom("a", "b", "c")), { minLength: 8, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(moves.map(scriptOf), (steps) => play(steps)),
    { seed: 13, numRuns: 8, endOnFailure: true },
  );
});
