"use client";

import { type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import { hasEdits } from "./draft.ts";

interface Props {
  label: string;
  open: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The browser's own modal, which traps focus, closes on Escape and gives focus back. */
export function Dialog({ label, open, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const wasPressed = useRef(false);
  useEffect(() => {
    if (!open) return dialog.current?.close();
    wasPressed.current = false;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input:not([type=hidden]), textarea")?.focus();
  }, [open]);

  /** The rest of the double click that opened it must neither confirm nor close it. */
  const dropOpeningClick = (event: MouseEvent) => {
    wasPressed.current ||= event.detail === 1;
    if (event.detail < 2 || wasPressed.current) return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      onClose={() => !dialog.current?.open && onClose()}
      onMouseDownCapture={dropOpeningClick}
      onClickCapture={dropOpeningClick}
      onMouseDown={({ target, currentTarget }) =>
        target === currentTarget && !hasEdits(currentTarget) && onClose()
      }
      className="mx-auto mt-[12vh] max-h-[calc(100dvh-12vh-0.75rem)] w-[min(38rem,100vw-1.5rem)] max-w-none rounded-xl border border-line-strong bg-raised text-ink shadow-2xl backdrop:bg-black/40"
    >
      {open && children}
    </dialog>
  );
}
