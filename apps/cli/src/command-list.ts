import type { CommandGroups } from "./run-cli.ts";

/** Every command, under its heading and in the order of `--help`. Only the one that is run gets loaded. */
export const COMMANDS: CommandGroups = {
  "Set up": {
    init: async () => (await import("./commands/init.ts")).registerInit,
    doctor: async () => (await import("./commands/doctor.ts")).registerDoctor,
    uninstall: async () => (await import("./commands/uninstall.ts")).registerUninstall,
  },
  "Ask why": {
    search: async () => (await import("./commands/search.ts")).registerSearch,
    why: async () => (await import("./commands/why.ts")).registerWhy,
    history: async () => (await import("./commands/history.ts")).registerHistory,
    meaning: async () => (await import("./commands/meaning.ts")).registerMeaning,
    dashboard: async () => (await import("./commands/dashboard.ts")).registerDashboard,
    export: async () => (await import("./commands/export.ts")).registerExport,
    mcp: async () => (await import("./commands/mcp.ts")).registerMcp,
  },
  "Record reasons": {
    log: async () => (await import("./commands/log.ts")).registerLog,
    show: async () => (await import("./commands/show.ts")).registerShow,
    note: async () => (await import("./commands/note.ts")).registerNote,
    compress: async () => (await import("./commands/compress.ts")).registerCompress,
    conversations: async () => (await import("./commands/conversations.ts")).registerConversations,
    commit: async () => (await import("./commands/commit.ts")).registerCommit,
    enrich: async () => (await import("./commands/enrich.ts")).registerEnrich,
    import: async () => (await import("./commands/import.ts")).registerImport,
  },
  "Check a change, and settle decisions": {
    check: async () => (await import("./commands/check.ts")).registerCheck,
    brief: async () => (await import("./commands/brief.ts")).registerBrief,
    pr: async () => (await import("./commands/pr.ts")).registerPr,
    supersede: async () => (await import("./commands/supersede.ts")).registerSupersede,
    confirm: async () => (await import("./commands/confirm.ts")).registerConfirm,
    retire: async () => (await import("./commands/retire.ts")).registerRetire,
    dismiss: async () => (await import("./commands/dismiss.ts")).registerDismiss,
  },
  "Put agents to work": {
    debate: async () => (await import("./commands/debate.ts")).registerDebate,
    review: async () => (await import("./commands/review.ts")).registerReview,
    debug: async () => (await import("./commands/debug.ts")).registerDebug,
    workflow: async () => (await import("./commands/workflow.ts")).registerWorkflow,
    runs: async () => (await import("./commands/runs.ts")).registerRuns,
    agents: async () => (await import("./commands/agents.ts")).registerAgents,
  },
  "Look after the history": {
    flush: async () => (await import("./commands/flush.ts")).registerFlush,
    squash: async () => (await import("./commands/squash.ts")).registerSquash,
    compact: async () => (await import("./commands/compact.ts")).registerCompact,
    forget: async () => (await import("./commands/forget.ts")).registerForget,
    redact: async () => (await import("./commands/redact.ts")).registerRedact,
  },
  "Hidden, since only hooks call them": {
    "pre-edit": async () => (await import("./commands/pre-edit.ts")).registerPreEdit,
    "agent-hook": async () => (await import("./commands/agent-hook.ts")).registerAgentHook,
    link: async () => (await import("./commands/link.ts")).registerLink,
  },
};
