import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createRepo, type TestRepo } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { addTarballAddresses } from "./lockfile.ts";
import { npm, WINDOWS } from "./npm.ts";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** A repository holding the checkout's files as they are now, committed or not, and nothing built. */
function snapshotCheckout(): TestRepo {
  const copy = createRepo([], "whytrail source");
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: CHECKOUT,
    encoding: "utf8",
  });
  for (const path of listed.split("\0")) {
    if (path && existsSync(join(CHECKOUT, path))) cpSync(join(CHECKOUT, path), join(copy.dir, path));
  }
  addTarballAddresses(copy.dir);
  copy.git("add", "--all");
  copy.git("commit", "--quiet", "-m", "Snapshot");
  return copy;
}

/**
 * Offers the checkout's compiled addon to better-sqlite3's install script as its prebuilt binary.
 * The script still has to run, but these tests do not show that SQLite downloads or compiles,
 * unless npm picks a newer version than the lockfile's.
 */
function offerAddon(folder: string): Record<string, string> {
  const sqlite = join(CHECKOUT, "node_modules", "better-sqlite3");
  const { version } = JSON.parse(readFileSync(join(sqlite, "package.json"), "utf8"));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-czf", name, "-C", sqlite, "build/Release/better_sqlite3.node"], { cwd: folder });
  return { npm_config_better_sqlite3_local_prebuilds: folder };
}

/** A fresh clone to install from. Its builds are found in the checkout's turbo cache, if they are there. */
export class Clone {
  readonly #repo = snapshotCheckout();
  readonly dir = this.#repo.dir;
  readonly url = `git+${pathToFileURL(this.dir).href}`;
  readonly scratch = this.#repo.sandbox.dir;
  readonly env = {
    ...offerAddon(join(this.scratch, "prebuilds")),
    TURBO_CACHE_DIR: join(CHECKOUT, ".turbo", "cache"),
    npm_config_prefer_offline: "true",
    // Unpacking from its cache, npm otherwise spends a sixth of its time switching threads and collecting garbage.
    UV_THREADPOOL_SIZE: "1",
    NODE_OPTIONS: "--max-semi-space-size=64",
  };

  /** Spares an install of the build tools, for a quarter of the work. The addon is left for the clone to set up. */
  copyTools(): void {
    const modules = join(CHECKOUT, "node_modules");
    const left = [
      join(modules, "better-sqlite3", "build"),
      join(modules, ".vite"),
      join(modules, ".vite-temp"),
    ];
    cpSync(modules, join(this.dir, "node_modules"), {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => !left.includes(path),
    });
  }

  /**
   * The same files, and a link to the tools that `copyTools` put here, so that `prepare` finds them.
   * Windows may not let git make the link.
   */
  urlWithTools(): string {
    if (WINDOWS) return this.url;
    const repo = this.#repo;
    const store = (args: string[], input: string) => repo.run("git", args, { input }).stdout.trim();
    const link = store(["hash-object", "-w", "--stdin"], join(this.dir, "node_modules"));
    const tree = store(["mktree"], `${repo.git("ls-tree", "HEAD")}\n120000 blob ${link}\tnode_modules\n`);
    repo.git("branch", "with-tools", repo.git("commit-tree", "-m", "Link the tools", tree));
    return `${this.url}#with-tools`;
  }

  async installGlobally(prefix: string, spec: string, env: Record<string, string> = {}): Promise<void> {
    await npm(this.scratch, ["install", "-g", "--prefix", prefix, spec], { ...this.env, ...env });
  }

  async installInProject(spec: string): Promise<TestRepo> {
    const project = tempRepo([], "my project");
    project.commit("Start", {
      "package.json": '{ "private": true, "type": "module" }',
      ".gitignore": "node_modules",
    });
    await npm(project.dir, ["install", "--save-dev", spec], this.env);
    return project;
  }

  remove(): void {
    this.#repo.sandbox.remove();
  }
}
