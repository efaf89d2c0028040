const CODING_STYLE = `# Coding style

The team's rules, for people and for coding agents. These are defaults: edit them.

- Keep changes small, with one purpose each.
- Keep functions under 50 lines, and nesting to 3 levels.
- Handle errors explicitly. Never swallow one.
- Every feat and fix comes with tests, and no change loses coverage.
- Never log a secret.
- Write commit messages as Conventional Commits.
`;

const WORKFLOW = `# Workflow

How the team works, for people and for coding agents. These are defaults: edit them.

## feat

1. Look up earlier decisions: \`whytrail search "<topic>"\`.
2. Agree on the behaviour and the interface.
3. Build it with its tests, and run the suite.

## fix

1. Reproduce the bug with a failing test first.
2. Find the root cause, and fix that rather than the symptom.
3. See the test pass, and run the suite.

## refactor

1. Make sure that tests cover the behaviour, and pass.
2. Change the structure in small steps, never the behaviour.
3. Run the suite after each step.

## What to log

Before you commit, run \`whytrail log\` for:

- a choice between options: \`--decision … --reason … --rejected …\`
- a bug: \`--bug … --cause … --fix … --lesson …\`
- an API decision, with who depends on it
- an approach that was tried and abandoned, with why
`;

/** What `init` writes into `prefs/`, by file name. */
export const DEFAULT_PREFS = { "coding-style.md": CODING_STYLE, "workflow.md": WORKFLOW };
