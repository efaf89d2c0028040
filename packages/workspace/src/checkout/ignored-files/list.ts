import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gitRecords, type Repo } from "@whytrail/git";
import { isSecretsFile } from "@whytrail/redact";
import { listIfPresent } from "@whytrail/system";
import { isInnerPath, leadsOutside, lstatIfPresent, parentFolders } from "../paths.ts";

export const DEPENDENCIES =
  /^(?:node_modules|bower_components|\.yarn|\.pnp\..+|\.?venv|__pypackages__|vendor|deps|Pods|\.dart_tool)$/;
/** A path in an installed package, whose files are published whatever their names. */
export const IN_PACKAGE =
  /(?:^|\/)(?:node_modules|bower_components|(?:site|dist)-packages|gems)\/[^./][^/]*\//;
/** Larger ignored folders are caches and build output, which the project's tools make again. */
const MAX_OTHER_BYTES = 64 * 1024 * 1024;
const MAX_OTHER_FILES = 5000;

/** What a checkout has beyond git's files, by path from its root. */
export interface IgnoredPaths {
  dependencies: string[];
  /** Named like secrets, as `.env` is. */
  settings: string[];
  others: string[];
}

/** Whether a file or a folder is named like one that holds secrets. */
export const isSecretPath = (path: string): boolean => isSecretsFile(path) || isSecretsFile(`${path}/`);

/** Whether a folder is a Python virtual environment, which may have any name, even `.env`. */
export const isPythonVenv = (folder: string): boolean => existsSync(join(folder, "pyvenv.cfg"));

/** What each package manager puts in `vendor` or `deps`, by the manifest that lies beside that folder. */
const INSTALLED: Record<string, RegExp> = {
  "composer.json": /^vendor(?:\/$|\/.+\/$|\/autoload\.php$)/,
  "go.mod": /^vendor(?:\/$|\/.+\/$|\/modules\.txt$)/,
  "Cargo.toml": /^vendor\/(?:.+\/)?$/,
  Gemfile: /^vendor\/(?:$|(?:bundle|cache|gems|ruby)\/)/,
  "mix.exs": /^deps\/(?:.+\/)?$/,
  "rebar.config": /^deps\/(?:.+\/)?$/,
};

/** Whether a clone's setup would bring one of the `dependencies`. Anyone may name a folder `vendor` or `deps`. */
export function isInstalled(root: string, path: string): boolean {
  const holders = [...parentFolders(path), path].filter(
    (folder) => DEPENDENCIES.test(basename(folder)) || isPythonVenv(join(root, folder)),
  );
  const inner = lstatIfPresent(join(root, path))?.isFile() ? path : `${path}/`;
  return holders.some((holder) => {
    const name = basename(holder);
    if (!/^(?:vendor|deps)$/.test(name) || isPythonVenv(join(root, holder))) return true;
    return Object.entries(INSTALLED).some(
      ([manifest, fills]) =>
        fills.test(name + inner.slice(holder.length)) && existsSync(join(root, dirname(holder), manifest)),
    );
  });
}

export async function listIgnored(root: string, repo: Repo | undefined): Promise<IgnoredPaths> {
  const kindOf = (path: string): keyof IgnoredPaths => {
    const holder = [...parentFolders(path), path].findLast(
      (folder) => DEPENDENCIES.test(basename(folder)) || isPythonVenv(join(root, folder)),
    );
    if (!holder) return isSecretsFile(path) ? "settings" : "others";
    // People keep files of their own in a folder named `vendor` or `deps`, too.
    const isPackage = IN_PACKAGE.test(lstatIfPresent(join(root, path))?.isFile() ? path : `${path}/`);
    return isSecretPath(path.slice(holder.length)) && !isPackage ? "settings" : "dependencies";
  };
  const status = ["status", "--porcelain", "-z", "-uall", "--no-renames", "--ignored=matching"];
  const paths = repo
    ? (await gitRecords(root, ["--no-optional-locks", ...status]))
        .flatMap((record) => /^!! (.+?)\/?$/s.exec(record)?.[1] ?? linkedDependency(root, record))
        .filter((path) => isInnerPath(path) && !/^\.context(?:\/|$)/.test(path))
    : listIfPresent(root).filter((path) => kindOf(path) === "dependencies");
  const ignored: IgnoredPaths = { dependencies: [], settings: [], others: [] };
  for (const path of paths) ignored[kindOf(path)].push(path);
  return ignored;
}

/** The pattern `node_modules/` does not ignore a link of that name, so git lists it as untracked. */
function linkedDependency(root: string, record: string): string[] {
  const path = record.slice(3);
  return record.startsWith("?? ") && DEPENDENCIES.test(basename(path)) && leadsOutside(root, path)
    ? [path]
    : [];
}

export function isSmall(path: string): boolean {
  const waiting = [path];
  let [files, bytes] = [0, 0];
  try {
    for (const next of waiting) {
      const stats = lstatIfPresent(next);
      bytes += Number(stats?.size ?? 0);
      if (++files > MAX_OTHER_FILES || bytes > MAX_OTHER_BYTES) return false;
      if (stats?.isDirectory()) for (const name of readdirSync(next)) waiting.push(join(next, name));
    }
  } catch {
    // Such as a database's folder, which another user owns.
    return false;
  }
  return true;
}
