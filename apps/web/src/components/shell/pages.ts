import { FolderTree, HeartPulse, NotebookPen, Signpost } from "lucide-react";

/** The navigation, the command menu and the `g` shortcuts are all made from this list. */
export const PAGES = [
  { href: "/", label: "Decisions", icon: Signpost, key: "d", owns: "/entries" },
  { href: "/files", label: "Files", icon: FolderTree, key: "f", owns: "/files" },
  { href: "/notes", label: "Notes", icon: NotebookPen, key: "n", owns: "/notes" },
  { href: "/health", label: "Health", icon: HeartPulse, key: "h", owns: "/health" },
];
