"use client";

import { Keyboard } from "lucide-react";
import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { focusRow, isShortcut, useKeydown } from "./keys.ts";
import { PAGES } from "./pages.ts";

const SHORTCUTS = [
  ["Search", "/"],
  ["Command menu", "⌘K or Ctrl+K"],
  ["Next or previous entry", "J or K"],
  ["Open the entry", "Enter"],
  ...PAGES.map(({ label, key }) => [`Go to ${label}`, `G then ${key.toUpperCase()}`]),
  ["Save a note, or start a run", "⌘Enter or Ctrl+Enter"],
  ["This list", "?"],
];

export function Shortcuts() {
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const previous = useRef("");

  useKeydown((event) => {
    if (!isShortcut(event)) return;
    const page = previous.current === "g" ? PAGES.find(({ key }) => key === event.key) : undefined;
    previous.current = event.key;
    const onRow = event.target instanceof Element && event.target.matches("[data-row]");
    if (page) router.push(page.href);
    else if (event.key === "j" || (onRow && event.key === "ArrowDown")) focusRow(1);
    else if (event.key === "k" || (onRow && event.key === "ArrowUp")) focusRow(-1);
    else if (event.key === "?") setOpen(true);
    else return;
    event.preventDefault();
  });

  return (
    <>
      <Button
        variant="ghost"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts"
        className="max-md:hidden"
        onClick={() => setOpen(true)}
      >
        <Keyboard />
      </Button>
      <Dialog label="Keyboard shortcuts" open={open} onClose={() => setOpen(false)}>
        <div className="p-5">
          <div className="mb-2 flex items-center justify-between">
            <h2 className="font-semibold text-base">Keyboard shortcuts</h2>
            <Button onClick={() => setOpen(false)}>Close</Button>
          </div>
          <dl className="divide-y">
            {SHORTCUTS.map(([action, keys]) => (
              <div key={action} className="flex justify-between gap-4 py-2">
                <dt>{action}</dt>
                <dd className="text-faint">{keys}</dd>
              </div>
            ))}
          </dl>
        </div>
      </Dialog>
    </>
  );
}
