"use client";

import { Search } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../ui/dialog.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { CommandList } from "./command-list.tsx";
import { isShortcut, useKeydown } from "./keys.ts";

export function CommandMenu({ modifier }: { modifier: string }) {
  const [open, setOpen] = useState(false);

  useKeydown((event) => {
    if ((event.metaKey || event.ctrlKey) && event.key.toLowerCase() === "k") {
      event.preventDefault();
      setOpen(!open);
    } else if (event.key === "/" && isShortcut(event)) {
      event.preventDefault();
      const pageSearch = document.querySelector<HTMLInputElement>("main input[type=search]");
      pageSearch?.focus();
      pageSearch?.select();
      setOpen(!pageSearch);
    }
  });

  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Meta+K Control+K"
        onClick={() => setOpen(true)}
        className="flex h-8 w-full items-center gap-2 rounded-md px-2 text-faint hover:text-ink md:border md:bg-surface md:pr-1.5 md:shadow-xs"
      >
        <Search className="size-4 md:size-3.5" />
        <span className="mr-auto max-md:sr-only">Jump to…</span>
        <Kbd>{`${modifier} K`}</Kbd>
      </button>
      <Dialog label="Command menu" open={open} onClose={() => setOpen(false)}>
        <CommandList onDone={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
