import { constants, existsSync, type Stats } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { errorCode, pathWithin } from "@whytrail/system";
import { isPathBlocked, lstatIfPresent } from "../paths.ts";
import { DEPENDENCIES, IN_PACKAGE, isPythonVenv, isSecretPath } from "./list.ts";

/** Launchers and editable installs, which name the folder that they were installed in. */
const HOLDS_INSTALL_PATH =
  /[\\/](?:\.?bin|Scripts)[\\/][^\\/]+$|\.(?:pth|egg-link)$|[\\/]__editable__[^\\/]+$/;
const MAX_REWRITTEN_BYTES = 256 * 1024;
/** A file that went meanwhile, that is not the user's to read, or that the copy has already. */
const SKIPPED_ERRORS = ["ENOENT", "EACCES", "EPERM", "ELOOP", "EEXIST"];

const MANIFESTS = ["package.json", "composer.json", "mix.exs", "rebar.config", "Cargo.toml", "go.mod"];

/** Where files come from: a published package, a loose ignored file, or a linked folder of someone's own work. */
type Origin = "package" | "loose" | "linked";

interface CopyJob {
  from: string;
  to: string;
  /** An agent will work in the copy, so it gets no secret and no way back to the user's files. */
  isForAgent: boolean;
  /** The copy of each linked folder, by its real path. */
  followed: Map<string, string>;
}

/**
 * Copies paths of a checkout into another folder, cloned where the file system can. A link or a hard link would be
 * quicker, but then an install or an edit there would change the user's own.
 */
export async function copyIgnored(
  from: string,
  to: string,
  paths: readonly string[],
  { isForAgent }: { isForAgent: boolean },
): Promise<void> {
  const job: CopyJob = { from: await fs.realpath(from), to, isForAgent, followed: new Map() };
  for (const path of paths.filter((one) => !isPathBlocked(to, one))) {
    await fs.mkdir(dirname(join(to, path)), { recursive: true });
    await copy(job, join(job.from, path), join(to, path), IN_PACKAGE.test(path) ? "package" : "loose");
  }
}

function classifyOrigin(source: string, target: string, stats: Stats, outer: Origin): Origin {
  if (outer === "package" || stats.isFile()) return outer;
  const place = outer === "linked" ? source : target;
  if (IN_PACKAGE.test(`${basename(dirname(place))}/${basename(place)}/`)) return "package";
  // Go lists its modules at the top of `vendor`, and removes all else from there.
  const marks = DEPENDENCIES.test(basename(target)) ? ["modules.txt"] : MANIFESTS;
  return outer === "loose" && marks.some((name) => existsSync(join(source, name))) ? "package" : outer;
}

/** A package needs its own CA bundle or `credentials` folder, but no `.env` or `.aws`. */
function isWithheld(source: string, origin: Origin): boolean {
  const [folder, name] = [basename(dirname(source)), basename(source)];
  if (origin === "package" && !name.startsWith(".") && !folder.startsWith(".")) return false;
  return isSecretPath(isSecretPath(folder) ? name : `${folder}/${name}`) && !isPythonVenv(source);
}

async function copy(job: CopyJob, source: string, target: string, outer: Origin): Promise<void> {
  if (basename(source) === ".git") return;
  try {
    const stats = await fs.lstat(source);
    const origin = classifyOrigin(source, target, stats, outer);
    if (job.isForAgent && isWithheld(source, origin)) return;
    if (stats.isSymbolicLink()) return await copyLink(job, source, target);
    if (stats.isDirectory()) {
      if (lstatIfPresent(target)?.isDirectory() === false) return;
      await fs.mkdir(target, { recursive: true });
      const names = await fs.readdir(source);
      await Promise.all(names.map((one) => copy(job, join(source, one), join(target, one), origin)));
    } else if (stats.isFile()) {
      await fs.copyFile(source, target, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
      if (stats.size <= MAX_REWRITTEN_BYTES && HOLDS_INSTALL_PATH.test(source))
        await rewritePaths(job, target);
      // What was built from older sources must not pass for fresh.
      await fs.utimes(target, stats.atime, stats.mtime);
    }
  } catch (error) {
    if (!SKIPPED_ERRORS.includes(errorCode(error) ?? "")) throw error;
  }
}

async function copyLink(job: CopyJob, source: string, target: string): Promise<void> {
  const real = await fs
    .realpath(source)
    .catch(async () => resolve(dirname(source), await fs.readlink(source)));
  const linkTo = (path: string) => fs.symlink(relative(dirname(target), path) || ".", target);
  // A workspace's package must be the copy's, or tests there would run the checkout's code.
  const inside = real === job.from ? "." : pathWithin(job.from, real);
  if (inside) return linkTo(join(job.to, inside));
  for (const [folder, copied] of job.followed)
    if (join(real, sep).startsWith(join(folder, sep))) return linkTo(join(copied, relative(folder, real)));
  const stats = await fs.stat(real);
  // An interpreter finds its library by where it really is.
  const isProgram = stats.isFile() && basename(dirname(source)) === "bin";
  const isInstalled = real.split(sep).includes("node_modules") || DEPENDENCIES.test(basename(source));
  if (isProgram || (!job.isForAgent && !isInstalled)) return fs.symlink(real, target);
  if (job.from.startsWith(join(real, sep))) return;
  if (stats.isDirectory()) job.followed.set(real, target);
  await copy(job, real, target, isInstalled ? "loose" : "linked");
}

/**
 * Rewrites the checkout's path in a file to the copy's. Else `pip` in the copy would install into the user's
 * environment, and imports would find the user's sources.
 */
async function rewritePaths({ from, to }: CopyJob, file: string): Promise<void> {
  const text = await fs.readFile(file, "latin1");
  const [old = "", own = ""] = [from, to].map((path) => Buffer.from(path).toString("latin1"));
  if (text.includes("\0") || !text.includes(old)) return;
  const place = new RegExp(`(?<![\\w./-])${old.replace(/\W/g, "\\$&")}(?![\\w.-])`, "g");
  await fs.writeFile(
    file,
    text.replace(place, () => own),
    "latin1",
  );
}
