"use client";

import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  label: string;
  open: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** The browser's own modal, which traps focus, closes on Escape and gives focus back. */
export function Dialog({ label, open, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!open) return dialog.current?.close();
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("input:not([type=hidden]), textarea")?.focus();
  }, [open]);
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      onClose={() => !dialog.current?.open && onClose()}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
      className="mx-auto mt-[12vh] w-[min(38rem,100vw-1.5rem)] max-w-none rounded-xl border border-line-strong bg-raised text-ink shadow-2xl backdrop:bg-black/40"
    >
      {open && children}
    </dialog>
  );
}
