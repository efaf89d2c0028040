import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Run } from "../../engine/types.ts";

type Place = Pick<Run, "cwd"> & { home: Pick<Run["home"], "env" | "folder"> };

const patterns = new WeakMap<Place, [RegExp, string][]>();

/** Text for the workflow's folder: the checkout becomes `.`, and the user's other folders lose their names. */
export function withoutMachine(text: string, run: Place): string {
  const known = patterns.get(run) ?? patternsOf(run);
  patterns.set(run, known);
  return known.reduce((rest, [pattern, stand]) => rest.replace(pattern, stand), text);
}

function patternsOf({ cwd, home: { env, folder } }: Place): [RegExp, string][] {
  const places = [
    [cwd, "."],
    [folder, "<runs>"],
    [env.HOME, "~"],
    [env.USERPROFILE, "~"],
    [env.TMPDIR, "<tmp>"],
    [tmpdir(), "<tmp>"],
  ] as const;
  return places
    .flatMap(([path, stand]) =>
      path && dirname(path) !== path ? spellingsOf(path).map((one) => [one, stand] as const) : [],
    )
    .sort(([one], [other]) => other.length - one.length)
    .map(([path, stand]) => [
      new RegExp(`(?<![\\w.~>-])${path.replace(/[^\w/]/g, "\\$&")}(?![\\w-])`, "g"),
      stand,
    ]);
}

function spellingsOf(given: string): string[] {
  const paths = [given, ...(existsSync(given) ? [realpathSync(given)] : [])].map((path) =>
    path.replace(/[\\/]$/, ""),
  );
  return paths.flatMap((path) => [
    pathToFileURL(path).href,
    path,
    path.replaceAll("\\", "/"),
    path.replaceAll("\\", "\\\\"),
  ]);
}
