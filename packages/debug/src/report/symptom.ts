import { homedir } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { withoutPasses } from "@whytrail/workspace";
import { withoutFolders } from "../text/sentences.ts";

/** Lines that tell nothing of the bug: what tools print about themselves, totals, rules, and frames of other people's code. */
const NOISE = [
  /^npm (?:notice|warn)\b/i,
  /^> \S+@\S+ \S+$|^TAP version \d|^RUN +v\d|^\[The start of this log was cut\.\]$/,
  /^\d+ (?:passing|pending|failing)(?: \(\w+\))?$|^[#ℹ] \w+ [\d.]+$/,
  /^[-=_⎯─]{3,}$/,
  /^(?:at |❯ |File ").{0,500}?(?:node_modules[\\/]|-packages[\\/]|\bnode:|<anonymous>\)$)/,
];
const STATES_FAILURE = /(?:Error|Exception)(?: \[\w+\])?: |^(?:panic: |FAIL(?:ED)?\b|not ok \d|[✖✕×●] )/;
const HOME_FOLDER =
  /(?<![\w./:-])(?:file:\/\/)?(?:\/root|(?:\/home|\/Users|[A-Z]:\\Users)[\\/][^\s\\/]{1,64})(?=[\\/])/g;
/** `/srv/app/cart.js:5`. Without the line number it could be a route, which is part of the symptom. */
const PLACE_IN_FILE = /[^\s()'"]{1,500}\.\w{1,5}(?=:\d|",$)/g;

/** Writes the checkout as `.` and the user's home as `~`, since a report ends up in the history that the team shares. */
export function withoutLocalPaths(text: string, checkout: string): string {
  const replace = (all: string, folder: string, short: string): string => {
    // A container may have the root as its home.
    if (folder === "/") return all;
    const literal = folder.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return all.replace(new RegExp(String.raw`(?<![\w./-])(?:file://)?${literal}(?![\w-]|\.\w)`, "g"), short);
  };
  return replace(replace(text, checkout, "."), homedir(), "~");
}

function meaningfulLines(report: string): string[] {
  const lines = withoutPasses(stripVTControlCharacters(report))
    .split(/[\r\n]/)
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter((line) => line && !NOISE.some((pattern) => pattern.test(line)));
  // A log from CI or a colleague has paths of another machine.
  return lines.map((line) =>
    line
      .split(" ")
      .map((word) => (/:\d|",$/.test(word) ? word.replace(PLACE_IN_FILE, withoutFolders) : word))
      .join(" ")
      .replace(HOME_FOLDER, "~"),
  );
}

/** A report's opening words, or its first failure where those only introduce a log or belong to it. */
function splitReport(report: string): { headline: string; details: string[] } {
  const [first = report.trim(), ...details] = meaningfulLines(report);
  const failure = details.find((line) => STATES_FAILURE.test(line));
  if (/[:：]$/.test(first)) {
    const headline = `${first} ${failure ?? details[0] ?? ""}`.trim();
    return { headline, details: details.slice(!failure || failure === details[0] ? 1 : 0) };
  }
  const isReadable = /^(?!at |\S+:\d+$)(?:[\p{L}`"']|\d+ \p{L})/u.test(first) || STATES_FAILURE.test(first);
  return isReadable || !failure
    ? { headline: first, details }
    : { headline: failure, details: [first, ...details] };
}

/** Not cut to a length, since half a secret would get past redaction. */
export const reportHeadline = (report: string): string => splitReport(report).headline;

/** The headline, and on a second line all else that bears on the bug. */
export function condenseReport(report: string): string {
  const { headline, details } = splitReport(report);
  return `${headline}\n${details.join(" ")}`.trim();
}
