import { homeFolder } from "@whytrail/system";

const SLASH = String.raw`(?:\\{1,2}|/)`;
const NAME_CHARACTER = String.raw`[^\s/\\\x60'"<>|:;,()[\]*，。；：、）]`;
const WORD = `${NAME_CHARACTER}{1,64}`;
/** A name may have spaces, which only a slash after it can show. A full stop after it ends the sentence. */
const NAME = String.raw`(?:${WORD}(?: (?!(?:and|or|in|to|is|for|not|vs|with|from|has)\b)[\p{L}.]{1,30}){1,2}(?=${SLASH})|${WORD}(?<![.!?]))`;
const START = String.raw`(?:file:/{0,3}(?:localhost)?|\w{1,20}://file|(?<![\w.~/\\-])|(?<=\s-[A-Z]))`;
const DRIVE = "/?[a-z](?::|%3A)";
/** What may come before the folder of homes: a drive, a network share, or the folders that a disk is mounted in. */
const MOUNT = String.raw`(?:${DRIVE}|\\\\[\w.$-]{1,64}(?:\\[\w.$-]{1,64})?|(?:/[\w.-]{1,64}){1,4}?)`;
const HOMES = `(?:Users|home|Documents and Settings)${SLASH}${NAME}`;
const HOME = String.raw`${START}(?:${MOUNT}??${SLASH}${HOMES}|(?:/var)?/root(?![\w-]|\.\w))|(?<![\w~])~[a-z][\w.-]{0,31}(?=/)`;
/** Claude Code and Cursor name a project's folder after its path. Where the user's name ends in it cannot be told. */
const DASHED = String.raw`(?:(?<![\w-])(?:[A-Z]-|-mnt-[a-z]|-var)?-(?:Users|home|root)|(?<=projects[/\\])(?:[a-zA-Z]-)?(?:Users|home))-[\p{L}\d_-]+`;
const ENCODED = String.raw`%(?:2F|5C)(?:Users|home)%(?:2F|5C)[\w.-]+`;

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Writes the folder as `alone`, and as `within` where a path goes on inside it. */
function replaceFolder(text: string, root: string, alone: string, within: string): string {
  const steps = root.split(/[/\\]/).filter(Boolean);
  if (steps.length === 0 || !steps.every((step) => text.includes(step))) return text;
  const folder = `${START}${SLASH}?${steps.map(escaped).join(SLASH)}`;
  // The path of a folder such as `/app` is also a URL's path, so the slash before it is required.
  const whole = /^[/\\]/.test(root) ? folder.replace(`${SLASH}?`, SLASH) : folder;
  return text
    .replace(new RegExp(`${whole}${SLASH}(?=${NAME_CHARACTER})`, "gu"), within)
    .replace(new RegExp(String.raw`${whole}${SLASH}?(?![\p{L}\d_-]|\.\w)`, "gu"), alone);
}

/** For a home that lies in no usual place, such as `/data/ann`. */
function withoutOwnHome(text: string): string {
  const home = homeFolder(process.env).replace(/[/\\]$/, "");
  const dashed = home.replace(/[^a-zA-Z\d]/g, "-");
  const rest = replaceFolder(text, home, "~", "~/");
  if (!home || !rest.includes(`${dashed}-`)) return rest;
  return rest.replace(new RegExp(String.raw`(?<![\w-])${dashed}-[\w-]+`, "g"), "<project>");
}

/** Paths inside one of `roots` become relative, and any other home folder, of any system, becomes `~`. */
export function withoutHomePaths(text: string, ...roots: string[]): string {
  const relative = withoutOwnHome(
    roots
      .toSorted((one, other) => other.length - one.length)
      .reduce((rest, root) => replaceFolder(rest, root, ".", ""), text),
  );
  if (!/[/\\%-]/.test(relative) || !/users|home|root|documents and|~\w/.test(relative.toLowerCase()))
    return relative;
  return relative
    .replace(new RegExp(HOME, "giu"), (path) => (isRoute(path) ? path : "~"))
    .replace(new RegExp(DASHED, "gu"), "<project>")
    .replace(new RegExp(ENCODED, "g"), "~");
}

/** `/users/42` is a web route: macOS writes the folder with a capital. */
const isRoute = (path: string): boolean => /^\/(?![a-z](?:[:/]|%)|mnt\/)(?:.*\/)?users\//.test(path);
