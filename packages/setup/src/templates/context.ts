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

/**
 * Keeps Prettier out of `.context/`: it takes the nearest config, and skips a file without the pragma. `prettier
 * --config` overrides this. The history then still passes with the default indent, but a workflow's documents, which
 * agents write, may not.
 */
export const PRETTIER_CONFIG = `# Keeps Prettier from checking the files in this folder.
requirePragma: true
overrides:
  - files: "*"
    options:
      parser: markdown
`;
