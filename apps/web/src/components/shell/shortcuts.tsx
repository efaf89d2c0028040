"use client";

import { Keyboard } from "lucide-react";
import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Kbd } from "../ui/kbd.tsx";
import { focusRow, isShortcut, useKeydown } from "./keys.ts";
import { PAGES } from "./pages.ts";

const shortcuts = (modifier: string): Record<string, Record<string, string>> => ({
  Anywhere: {
    Search: "/",
    "Command menu": `${modifier} K`,
    "Next or previous entry": "J or K",
    "Open the entry": "Enter",
    "Save a note, or start a run": `${modifier} Enter`,
    "This list": "?",
  },
  "Go to": Object.fromEntries(PAGES.map(({ label, key }) => [label, `G then ${key.toUpperCase()}`])),
});

export function Shortcuts({ modifier }: { modifier: string }) {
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
          <div className="grid gap-x-8 sm:grid-cols-[3fr_2fr]">
            {Object.entries(shortcuts(modifier)).map(([title, actions]) => (
              <Group key={title} title={title} actions={actions} />
            ))}
          </div>
        </div>
      </Dialog>
    </>
  );
}

function Group({ title, actions }: { title: string; actions: Record<string, string> }) {
  return (
    <section>
      <h3 className="py-1.5 text-faint text-xs">{title}</h3>
      <dl>
        {Object.entries(actions).map(([action, keys]) => (
          <div key={action} className="flex items-center justify-between gap-4 py-1.5">
            <dt>{action}</dt>
            <dd className="flex shrink-0 items-center gap-1 text-faint text-xs">
              <span className="md:sr-only">{keys}</span>
              {keys.split(" ").map((word) =>
                word === "or" || word === "then" ? (
                  <span key={word} aria-hidden className="max-md:hidden">
                    {word}
                  </span>
                ) : (
                  <Kbd key={word}>{word}</Kbd>
                ),
              )}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
