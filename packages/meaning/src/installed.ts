import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { type Environment, homeFolder } from "@whytrail/system";
import { ModelError } from "./errors.ts";
import { knownModel, modelId } from "./known-models.ts";
import { ModelFile } from "./model-file.ts";

export interface InstalledModel {
  /** Changes whenever the vectors would. */
  id: string;
  /** The name on Hugging Face, or the folder that it came from. */
  name: string;
  dimensions: number;
}

/** Shared by all of a user's repositories. */
export function modelsFolder(env: Environment): string {
  const named = [env.XDG_CACHE_HOME, process.platform === "win32" ? env.LOCALAPPDATA : undefined];
  const cache = named.find((path) => path && isAbsolute(path)) ?? join(homeFolder(env), ".cache");
  return join(cache, "whytrail", "models");
}

/** @param model an id, or the name of a known model */
export function modelPath(model: string, env: Environment = process.env): string {
  const known = knownModel(model);
  const id = known ? modelId(known.files) : model;
  if (!/^[0-9a-f]{16}$/.test(id))
    throw new ModelError("missing", `No model has the id ${JSON.stringify(id)}.`);
  return join(modelsFolder(env), `${id}.model`);
}

export const snapshotPath = (folder: string, id: string): string => join(folder, `${id}.snapshot`);

/** What a model takes on disk, with its snapshot. */
export function modelBytes(model: string, env: Environment = process.env): number {
  const path = modelPath(model, env);
  const paths = [path, snapshotPath(dirname(path), basename(path, ".model"))];
  return paths.reduce((sum, one) => sum + (statSync(one, { throwIfNoEntry: false })?.size ?? 0), 0);
}

/**
 * Quick, since it reads only the manifest. Throws a `ModelError` if that is missing or damaged.
 * @param model an id, or the name of a known model
 */
export function installedModel(model: string, env: Environment = process.env): InstalledModel {
  return describeModelFile(modelPath(model, env));
}

export function describeModelFile(path: string): InstalledModel {
  const file = new ModelFile(path);
  try {
    const { id, name, dimensions } = file.manifest();
    return { id, name, dimensions };
  } finally {
    file.close();
  }
}
