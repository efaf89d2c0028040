export const IGNORE_RULES = [
  // A root .gitignore with `*.jsonl` would otherwise keep every entry out of git.
  "!history/**",
  "current/",
  "session.log",
  "*.raw.log",
  "*.tmp",
  "*.bak",
  "*.orig",
  "*.swp",
  "*~",
  ".DS_Store",
];

export const ATTRIBUTE_RULES = [
  // The seal writes blobs itself, so no line-ending conversion or filter (Git LFS) may apply.
  "history/** linguist-generated -text -filter",
  "history/commits.jsonl merge=union",
  "history/commits.md merge=union",
  "history/archives/*.jsonl merge=union",
];

export const CONFIG = `{
  "version": 1
}
`;

/** Prettier takes the nearest config, and passes over a file without the pragma. Agents write workflows' documents. */
export const PRETTIER_CONFIG = `# Keeps Prettier from checking the files in this folder.
requirePragma: true
overrides:
  - files: "*"
    options:
      parser: markdown
`;
