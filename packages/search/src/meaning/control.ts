import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Repo } from "@whytrail/git";
import { DEFAULT_MODEL, installModel, knownModel, modelBytes, modelPath } from "@whytrail/meaning";
import { errorMessage } from "@whytrail/system";
import { withLock } from "../db/lock.ts";
import { knownRepo } from "../known-repo.ts";
import type { IndexOptions } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { embeddingLock, embedInBackground, isEmbedding } from "./background.ts";
import { countEntries, embedHistory, withStore } from "./embed.ts";
import { dropMatrix, readSketched } from "./matrix.ts";
import { embedText, unloadModel } from "./model.ts";
import { storePaths, VectorsUnusable, whyNotWritable } from "./store.ts";
import {
  meaningPath,
  readLastSwitch,
  readSwitch,
  requireWritable,
  switchOff,
  switchOn,
  UNWRITABLE,
} from "./switch.ts";
import type { MeaningOptions, MeaningStatus } from "./types.ts";

const QUICK = { partial: true, quick: true };

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** While it is on, this tries the model. It starts no embedding. */
export async function meaningStatus(cwd: string): Promise<MeaningStatus> {
  const repo = await knownRepo(cwd);
  const last = readLastSwitch(repo);
  const model = last?.model ?? DEFAULT_MODEL;
  const modelFile = modelPath(last?.id ?? model);
  let problem = last?.on
    ? await embedText({ repo, on: last }, "why").then(() => undefined, errorMessage)
    : undefined;
  const counts = await withIndex(cwd, QUICK, (db, { unread }) => {
    let embedded = 0;
    if (db.$client.memory) problem ??= UNWRITABLE;
    try {
      if (last && withStore({ repo, on: last }, (store) => readSketched(db, store)))
        embedded = db.$client.prepare<[], number>("select count(*) from sketches").pluck().get() ?? 0;
    } catch (error) {
      if (!(error instanceof VectorsUnusable)) throw error;
      problem ??= error.message;
    }
    return { entries: countEntries(db) + unread, embedded };
  });
  if (counts.embedded < counts.entries) problem ??= whyNotWritable(repo);
  const disk: MeaningStatus["disk"] = [
    {
      what: "vectors",
      path: meaningPath(repo),
      bytes: storePaths(repo).reduce((sum, path) => sum + sizeOf(path), 0),
    },
    { what: "models", path: modelFile, bytes: modelBytes(last?.id ?? model) },
  ];
  return {
    on: last?.on ?? false,
    model,
    download: sizeOf(modelFile) > 0 ? 0 : (knownModel(model)?.bytes ?? 0),
    ...counts,
    working: Boolean(last?.on) && isEmbedding(repo),
    ...(last?.on && problem && { problem }),
    disk: disk.filter(({ bytes }) => bytes > 0),
  };
}

/** Installs the model, turns the switch on and embeds the history. Called again, it mends and goes on. */
export async function turnMeaningOn(cwd: string, options: MeaningOptions = {}): Promise<MeaningStatus> {
  const { onProgress, signal } = options;
  const repo = await knownRepo(cwd);
  requireWritable(repo);
  const asked = options.model ?? readLastSwitch(repo)?.model ?? DEFAULT_MODEL;
  const model = knownModel(asked) ? asked : resolve(cwd, asked);
  const { id } = await installModel(model, {
    ...(signal && { signal }),
    onProgress: (progress) =>
      onProgress?.(
        progress.step === "download"
          ? { ...progress, phase: "download", step: "Downloading the model" }
          : { phase: "prepare", step: "Preparing the model", done: 0 },
      ),
  });
  // A process that is embedding sees the new switch, and makes way.
  const on = switchOn(repo, { model, id });
  if (options.background) embedInBackground(repo, true);
  else {
    const reading: IndexOptions = {
      onProgress(progress) {
        signal?.throwIfAborted();
        onProgress?.({ ...progress, phase: "index" });
      },
    };
    const embed = (): Promise<void> =>
      embedHistory({ repo, on, signal }, reading, (done, total) =>
        onProgress?.({ phase: "embed", step: "Embedding entries", done, total }),
      );
    await withLock(embeddingLock(repo), embed, () =>
      reading.onProgress?.({ step: "Waiting for another process that embeds", done: 0 }),
    );
    signal?.throwIfAborted();
  }
  return meaningStatus(cwd);
}

/** The vectors and the model stay, so turning it on again is quick. */
export async function turnMeaningOff(cwd: string): Promise<MeaningStatus> {
  const repo = await knownRepo(cwd);
  switchOff(repo);
  unloadModel();
  dropMatrix();
  return meaningStatus(cwd);
}

export const isMeaningOn = (repo: Repo): boolean => readSwitch(repo) !== undefined;
