"use client";

import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      onClick={copy}
      className="-my-0.5 inline-flex size-6 shrink-0 items-center justify-center rounded text-faint hover:bg-selected hover:text-ink"
    >
      {copied ? <Check className="size-3.5 text-good" /> : <Copy className="size-3.5" />}
      <span role="status" className="sr-only">
        {copied && "Copied"}
      </span>
    </button>
  );
}
