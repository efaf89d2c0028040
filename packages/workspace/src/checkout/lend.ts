import { constants, existsSync, type Stats } from "node:fs";
import * as fs from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { errorCode, pathWithin } from "@whytrail/system";
import { DEPENDENCIES, IN_PACKAGE, isEnvironment, isSecret } from "./ignored.ts";
import { isBarred, statsOf } from "./paths.ts";

/** Launchers and editable installs, which name the folder that they were installed in. */
const NAMES_ITS_PLACE = /[\\/](?:\.?bin|Scripts)[\\/][^\\/]+$|\.(?:pth|egg-link)$|[\\/]__editable__[^\\/]+$/;
const MAX_REWRITTEN_BYTES = 256 * 1024;
/** A file that went meanwhile, that is not the user's to read, or that the copy has already. */
const PASSED_OVER = ["ENOENT", "EACCES", "EPERM", "ELOOP", "EEXIST"];

const MANIFESTS = ["package.json", "composer.json", "mix.exs", "rebar.config", "Cargo.toml", "go.mod"];

/** Whose files these are: a published package's, anyone's, or those of a linked folder, which is someone's work. */
type Origin = "package" | "loose" | "linked";

interface Loan {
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
export async function lend(
  from: string,
  to: string,
  paths: readonly string[],
  { isForAgent }: { isForAgent: boolean },
): Promise<void> {
  const loan: Loan = { from: await fs.realpath(from), to, isForAgent, followed: new Map() };
  for (const path of paths.filter((one) => !isBarred(to, one))) {
    await fs.mkdir(dirname(join(to, path)), { recursive: true });
    await copy(loan, join(loan.from, path), join(to, path), IN_PACKAGE.test(path) ? "package" : "loose");
  }
}

function originOf(source: string, target: string, stats: Stats, outer: Origin): Origin {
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
  return isSecret(isSecret(folder) ? name : `${folder}/${name}`) && !isEnvironment(source);
}

async function copy(loan: Loan, source: string, target: string, outer: Origin): Promise<void> {
  if (basename(source) === ".git") return;
  try {
    const stats = await fs.lstat(source);
    const origin = originOf(source, target, stats, outer);
    if (loan.isForAgent && isWithheld(source, origin)) return;
    if (stats.isSymbolicLink()) return await copyLink(loan, source, target);
    if (stats.isDirectory()) {
      if (statsOf(target)?.isDirectory() === false) return;
      await fs.mkdir(target, { recursive: true });
      const names = await fs.readdir(source);
      await Promise.all(names.map((one) => copy(loan, join(source, one), join(target, one), origin)));
    } else if (stats.isFile()) {
      await fs.copyFile(source, target, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
      if (stats.size <= MAX_REWRITTEN_BYTES && NAMES_ITS_PLACE.test(source)) await repoint(loan, target);
      // What was built from older sources must not pass for fresh.
      await fs.utimes(target, stats.atime, stats.mtime);
    }
  } catch (error) {
    if (!PASSED_OVER.includes(errorCode(error) ?? "")) throw error;
  }
}

async function copyLink(loan: Loan, source: string, target: string): Promise<void> {
  const real = await fs
    .realpath(source)
    .catch(async () => resolve(dirname(source), await fs.readlink(source)));
  const linkTo = (path: string) => fs.symlink(relative(dirname(target), path) || ".", target);
  // A workspace's package must be the copy's, or tests there would run the checkout's code.
  const inside = real === loan.from ? "." : pathWithin(loan.from, real);
  if (inside) return linkTo(join(loan.to, inside));
  for (const [folder, copied] of loan.followed)
    if (join(real, sep).startsWith(join(folder, sep))) return linkTo(join(copied, relative(folder, real)));
  const stats = await fs.stat(real);
  // An interpreter finds its library by where it really is.
  const isProgram = stats.isFile() && basename(dirname(source)) === "bin";
  const isInstalled = real.split(sep).includes("node_modules") || DEPENDENCIES.test(basename(source));
  if (isProgram || (!loan.isForAgent && !isInstalled)) return fs.symlink(real, target);
  if (loan.from.startsWith(join(real, sep))) return;
  if (stats.isDirectory()) loan.followed.set(real, target);
  await copy(loan, real, target, isInstalled ? "loose" : "linked");
}

/** Else `pip` in the copy would install into the user's environment, and imports would find the user's sources. */
async function repoint({ from, to }: Loan, file: string): Promise<void> {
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
