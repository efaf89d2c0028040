"use client";

import type { WorkflowPhase } from "@whytrail/workflow";
import { useState } from "react";

/** The content that was on show when this field's dialog opened, though the page behind it is drawn again. */
export function ShownContentField(shown: { phase: WorkflowPhase; seen: Record<string, string> }) {
  const [first] = useState(shown);
  return <input type="hidden" name="shown" value={JSON.stringify(first)} />;
}
