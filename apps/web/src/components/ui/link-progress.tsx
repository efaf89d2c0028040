"use client";

import { useLinkStatus } from "next/link";
import { createPortal } from "react-dom";

/** A bar across the top of the window, from a press on the link around it until the next page answers. */
export function LinkProgress() {
  if (!useLinkStatus().pending) return null;
  return createPortal(
    <div role="progressbar" aria-label="Opening the page" className="progress" />,
    document.body,
  );
}
