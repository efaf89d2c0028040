import { posix } from "node:path";

export const DOCUMENT = /\.(?:md|markdown|mdx|rst|adoc|asciidoc)$/i;

/** A folder's own page. It is a record where each record has a folder, and otherwise an overview. */
export const isFolderPage = (path: string): boolean =>
  /^(?:readme|_?index)\.\w+$/i.test(posix.basename(path));

/** What stands for a record among the others: its folder, if it has its own, or its file without the extension. */
export const recordPath = (path: string): string =>
  isFolderPage(path) ? posix.dirname(path) : path.replace(DOCUMENT, "");

export const recordName = (path: string): string => posix.basename(recordPath(path));
