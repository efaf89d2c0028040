import {
  Bug,
  FolderTree,
  HeartPulse,
  MessagesSquare,
  NotebookPen,
  ScanSearch,
  ShieldCheck,
  Signpost,
  TriangleAlert,
  Workflow,
} from "lucide-react";

/**
 * The navigation, the command menu and the `g` shortcuts are all made from this list. To add a page, add a folder
 * under `app/` and a line here. Get the repository from `repoToRead()`, and wrap actions and routes in the helpers
 * of `lib/`, which check the caller. Read through `attempt()`, so that an error keeps its message, and pass the
 * page to `withLoading()`, which shows a loading state when it is slow.
 */
export const PAGES = [
  { href: "/", label: "Decisions", icon: Signpost, key: "d", owns: "/entries" },
  { href: "/in-force", label: "In force", icon: ShieldCheck, key: "i", owns: "/in-force" },
  { href: "/conflicts", label: "Conflicts", icon: TriangleAlert, key: "c", owns: "/conflicts" },
  { href: "/files", label: "Files", icon: FolderTree, key: "f", owns: "/files" },
  { href: "/notes", label: "Notes", icon: NotebookPen, key: "n", owns: "/notes" },
  { href: "/debates", label: "Debates", icon: MessagesSquare, key: "b", owns: "/debates" },
  { href: "/debug", label: "Debug", icon: Bug, key: "u", owns: "/debug" },
  { href: "/workflows", label: "Workflows", icon: Workflow, key: "w", owns: "/workflows" },
  { href: "/health", label: "Health", icon: HeartPulse, key: "h", owns: "/health" },
];

/** The command menu offers these once something is typed. */
export const STARTS = [
  { href: "/debates?start=debate", label: "Start a debate", icon: MessagesSquare },
  { href: "/debates?start=review", label: "Start a review", icon: ScanSearch },
  { href: "/debug?start=debug", label: "Start a debug run", icon: Bug },
  { href: "/workflows?start=workflow", label: "Start a workflow", icon: Workflow },
];
