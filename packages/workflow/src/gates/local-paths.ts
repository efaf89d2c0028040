import { existsSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Run } from "@whytrail/engine";
import { workFolder } from "@whytrail/workspace";

type Place = Pick<Run, "cwd"> & { home: Pick<Run["home"], "env" | "folder"> };

const patterns = new WeakMap<Place, [RegExp, string][]>();

/** Makes text fit to commit: the checkout's path becomes `.`, and the home, run and temporary folders get placeholders. */
export function withoutMachinePaths(text: string, run: Place): string {
  const known = patterns.get(run) ?? patternsOf(run);
  patterns.set(run, known);
  return known.reduce((rest, [pattern, stand]) => rest.replace(pattern, stand), text);
}

/** An agent's copy is at `work/<run>/<copy>/<project>`. This matches the two folders in the middle. */
const IN_A_COPY = String.raw`(?:[\\/]+[\w-]+){2}[\\/]+`;
const escaped = (text: string): string => text.replace(/[^\w/]/g, "\\$&");

function patternsOf({ cwd, home: { env, folder } }: Place): [RegExp, string][] {
  const places: [string | undefined, string, string?][] = [
    [cwd, "."],
    [join(workFolder(env), "work"), ".", IN_A_COPY + escaped(basename(cwd))],
    [folder, "<runs>"],
    [env.HOME, "~"],
    [env.USERPROFILE, "~"],
    [env.TMPDIR, "<tmp>"],
    [tmpdir(), "<tmp>"],
  ];
  return places
    .flatMap(([given, stand, rest = ""]) =>
      given && dirname(given) !== given ? spellingsOf(given).map((path) => ({ path, stand, rest })) : [],
    )
    .sort((one, other) => other.path.length - one.path.length)
    .map(({ path, stand, rest }) => {
      // A path as short as /app is also a part of src/app.
      const start = path.lastIndexOf("/") === 0 ? String.raw`(?<![\w.~])` : "";
      return [new RegExp(String.raw`${start}${escaped(path)}${rest}(?![\w-])`, "g"), stand];
    });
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
