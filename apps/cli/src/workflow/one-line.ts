import { printable } from "../output.ts";

/** Keeps the line breaks of a model or a file from forging a line of ours. */
export const oneLine = (text: string): string => printable(text.replace(/[\s\x85]+/g, " ").trim());
