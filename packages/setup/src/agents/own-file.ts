import type { OwnFile } from "@whytrail/coding-agents";
import type { ConfigFile } from "./config-file.ts";

export function ownFile({ file, text: ours }: OwnFile): ConfigFile {
  const firstLine = ours.slice(0, ours.indexOf("\n"));
  return {
    path: file,
    state(text) {
      if (!text) return "absent";
      // git may check the file out with CRLF.
      if (text.replaceAll("\r\n", "\n") === ours) return "ours";
      return text.startsWith(firstLine) ? "outdated" : "theirs";
    },
    add: () => ours,
    remove: () => "",
  };
}
