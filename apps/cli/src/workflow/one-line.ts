import { printable } from "../output.ts";

/** Removes line breaks, so that text from a model or a file cannot pass for a line of whytrail's own. */
export const printableLine = (text: string): string => printable(text.replace(/[\s\x85]+/g, " ").trim());
