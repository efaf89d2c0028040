"use client";

import type { Phase } from "@whytrail/workflow";
import { useState } from "react";

/** The content that was on show when this field's dialog opened, though the page behind it is drawn again. */
export function Shown(shown: { phase: Phase; seen: Record<string, string> }) {
  const [first] = useState(shown);
  return <input type="hidden" name="shown" value={JSON.stringify(first)} />;
}
