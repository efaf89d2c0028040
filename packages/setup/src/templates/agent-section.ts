export const SECTION_START = "<!-- whytrail:start -->";
export const SECTION_END = "<!-- whytrail:end -->";
/** Prettier may be set to wrap prose. */
export const KEEP_LINES = "<!-- prettier-ignore -->";

export const AGENT_SECTION = [
  SECTION_START,
  "",
  "## Decisions (whytrail)",
  "",
  KEEP_LINES,
  "- Read `.context/prefs/` first: it holds the team's rules.",
  "- If you were not given the decisions in force, `whytrail brief [path]` lists them.",
  "- Before you edit a file, ask why it is as it is: `whytrail why <path>`, or the `why` tool if you have it.",
  '- Before you choose a design or a dependency, see if it was rejected: `whytrail search "<question>"`.',
  "- Before you commit, run `whytrail check`, or the `check` tool. If it finds a conflict, keep to the decision or tell the user.",
  '- Log each choice before you commit: `whytrail log --decision "..." --reason "..." --rejected "..."`.',
  '- Log each bug that you fix: `whytrail log --bug "..." --cause "..." --fix "..."`.',
  "- Commit with plain `git commit`. Never edit `.context/history/`.",
  "",
  SECTION_END,
];
