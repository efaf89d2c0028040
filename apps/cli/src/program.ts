import type { Commands } from "./run.ts";

/** Every command by its name, in the order of `--help`. Only the one that is run gets loaded. */
export const COMMANDS: Commands = {
  init: async () => (await import("./commands/init.ts")).registerInit,
  log: async () => (await import("./commands/log.ts")).registerLog,
  show: async () => (await import("./commands/show.ts")).registerShow,
  compress: async () => (await import("./commands/compress.ts")).registerCompress,
  commit: async () => (await import("./commands/commit.ts")).registerCommit,
  enrich: async () => (await import("./commands/enrich.ts")).registerEnrich,
  history: async () => (await import("./commands/history.ts")).registerHistory,
  search: async () => (await import("./commands/search.ts")).registerSearch,
  why: async () => (await import("./commands/why.ts")).registerWhy,
  pr: async () => (await import("./commands/pr.ts")).registerPr,
  export: async () => (await import("./commands/export.ts")).registerExport,
  import: async () => (await import("./commands/import.ts")).registerImport,
  squash: async () => (await import("./commands/squash.ts")).registerSquash,
  flush: async () => (await import("./commands/flush.ts")).registerFlush,
  compact: async () => (await import("./commands/compact.ts")).registerCompact,
  forget: async () => (await import("./commands/forget.ts")).registerForget,
  redact: async () => (await import("./commands/redact.ts")).registerRedact,
  dashboard: async () => (await import("./commands/dashboard.ts")).registerDashboard,
  mcp: async () => (await import("./commands/mcp.ts")).registerMcp,
  agents: async () => (await import("./commands/agents.ts")).registerAgents,
  doctor: async () => (await import("./commands/doctor.ts")).registerDoctor,
  uninstall: async () => (await import("./commands/uninstall.ts")).registerUninstall,
  "pre-edit": async () => (await import("./commands/pre-edit.ts")).registerPreEdit,
  link: async () => (await import("./commands/link.ts")).registerLink,
};
