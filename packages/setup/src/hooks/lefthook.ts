import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findProgram, UserError } from "@whytrail/git";
import { type Document, isMap, isSeq, parseDocument } from "yaml";
import { asBytes, type Changes, readBytes } from "../changes.ts";
import { keepOriginal } from "../originals.ts";
import { readHook } from "./folder.ts";
import { HOOK_NAMES, type HookName, hookCommand } from "./line.ts";

const STEMS = ["lefthook", ".lefthook", ".config/lefthook"];
const YAML = [".yml", ".yaml"];

/** The config to add our jobs to. TOML and JSON are not rewritten: lefthook merges a local YAML file into them. */
export function lefthookConfig(root: string): string | undefined {
  const find = (endings: string[]): string | undefined =>
    STEMS.flatMap((stem) => endings.map((ending) => join(root, stem + ending))).find((path) =>
      existsSync(path),
    );
  return find(YAML) ?? (find([".toml", ".json", ".jsonc"]) && join(root, "lefthook-local.yml"));
}

function job(hook: HookName): string {
  // lefthook pastes arguments into the command, so the message file, whose path could hold anything, is not passed.
  const args = {
    "prepare-commit-msg": 'set -- "" "{2}"; ',
    "post-commit": "",
    "post-rewrite": 'set -- "{1}"; ',
  };
  return args[hook] + hookCommand(hook, "team");
}

const isOurJob = (item: unknown): boolean =>
  isMap(item) && String(item.get("run")).includes("whytrail_hook=");

function readDocument(path: string): Document {
  const document = parseDocument(Buffer.from(readBytes(path) ?? "", "latin1").toString());
  const [error] = document.errors;
  if (error)
    throw new UserError(
      `${path} is not valid YAML (line ${error.linePos?.[0].line}). Correct it, then run this again.`,
    );
  return document;
}

function writeDocument(changes: Changes, path: string, document: Document): void {
  changes.write(path, asBytes(document.toString({ lineWidth: 0, flowCollectionPadding: false })));
}

export function hasLefthookJob(path: string, hook: HookName): boolean {
  const document = readDocument(path);
  return ["setup", "jobs"].some((key) => {
    const list = document.getIn([hook, key]);
    return isSeq(list) && list.items.some(isOurJob);
  });
}

export const isLefthookScript = (path: string): boolean => readHook(path)?.includes("call_lefthook") ?? false;

/** Returns whether lefthook now runs all three hooks. */
export function installInLefthook(changes: Changes, path: string, hooksFolder: string): boolean {
  const before = readBytes(path);
  const document = readDocument(path);
  const missing = HOOK_NAMES.filter((hook) => !hasLefthookJob(path, hook));
  for (const hook of missing) {
    if (!isMap(document.get(hook))) document.set(hook, document.createNode({}));
    // Jobs come before commands and scripts, and `setup` before them all, even when they run in parallel.
    const key = document.getIn([hook, "parallel"]) === true ? "setup" : "jobs";
    const item = document.createNode(
      key === "jobs" ? { name: "whytrail", run: job(hook) } : { run: job(hook) },
    );
    const list = document.getIn([hook, key]);
    if (isSeq(list)) list.items.unshift(item);
    else document.setIn([hook, key], document.createNode([item]));
  }
  if (missing.length > 0) writeDocument(changes, path, document);
  keepOriginal(changes, path, before);
  const scripts = HOOK_NAMES.map((hook) => join(hooksFolder, hook));
  const absent = scripts.filter((script) => !existsSync(script));
  // lefthook would set a hand-written hook aside, and it would run no more.
  if (absent.length > 0 && scripts.every((script) => absent.includes(script) || isLefthookScript(script))) {
    runLefthookInstall(changes.repo.root);
    for (const script of absent) keepOriginal(changes, script, undefined);
  }
  return scripts.every(isLefthookScript);
}

function runLefthookInstall(root: string): void {
  const local = join(root, "node_modules", "lefthook", "bin", "index.js");
  const [command, args] = existsSync(local)
    ? [process.execPath, [local]]
    : [findProgram("lefthook", process.env), []];
  if (command) spawnSync(command, [...args, "install"], { cwd: root, stdio: "ignore", timeout: 60_000 });
}

export function removeFromLefthook(changes: Changes, path: string): void {
  if (!HOOK_NAMES.some((hook) => hasLefthookJob(path, hook))) return;
  const document = readDocument(path);
  for (const hook of HOOK_NAMES) {
    for (const key of ["setup", "jobs"]) {
      const list = document.getIn([hook, key]);
      if (!isSeq(list) || !list.items.some(isOurJob)) continue;
      list.items = list.items.filter((item) => !isOurJob(item));
      if (list.items.length === 0) document.deleteIn([hook, key]);
      const rest = document.get(hook);
      if (isMap(rest) && rest.items.length === 0) document.delete(hook);
    }
  }
  writeDocument(changes, path, document);
}
