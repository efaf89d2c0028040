// The entry of dist/cli/meaning/install.mjs: a thread that installs one model, and reports how it goes.
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { removeIfPresent } from "@whytrail/system";
import { toFailure } from "../errors.ts";
import type { InstallJob, InstallReply } from "../install-model.ts";
import { modelPath } from "../installed.ts";
import { KNOWN_MODELS, knownModel, modelId } from "../known-models.ts";
import { ModelFile, nth } from "../model-file.ts";
import type { StoredTokenizer } from "../vocabulary.ts";
import { convert } from "./convert.ts";
import { download } from "./download.ts";
import { openFolder } from "./source.ts";

/** A draft is written within seconds. */
const ABANDONED_AFTER_MS = 10 * 60_000;

const { nameOrFolder, draft }: InstallJob = workerData;
const folder = dirname(draft);
const reply = (message: InstallReply) => parentPort?.postMessage(message);

function isWhole(path: string): boolean {
  let file: ModelFile | undefined;
  try {
    file = new ModelFile(path);
    const { graph, tokenizer, rows } = file.manifest();
    for (const place of [graph, ...file.readJson<StoredTokenizer>(tokenizer).buckets]) file.read(place);
    if (rows) file.read(rows.positions);
    for (let row = 0; rows && row < rows.count; row++) file.read(nth(rows.first, row));
    return true;
  } catch {
    return false;
  } finally {
    file?.close();
  }
}

function removeAbandonedDrafts(): void {
  for (const name of readdirSync(folder).filter((one) => one.endsWith(".draft"))) {
    const written = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > ABANDONED_AFTER_MS) removeIfPresent(join(folder, name));
  }
}

async function install(): Promise<InstallReply> {
  const known = knownModel(nameOrFolder);
  const name = known?.name ?? resolve(nameOrFolder);
  const local = known ? [] : openFolder(name);
  const id = modelId(known?.files ?? local);
  mkdirSync(folder, { recursive: true });
  removeAbandonedDrafts();
  if (isWhole(modelPath(id))) return { id, path: modelPath(id) };
  const files = known
    ? await download(known, folder, (done) => reply({ step: "download", done, total: known.bytes }))
    : local;
  reply({ step: "prepare" });
  convert(KNOWN_MODELS.find((model) => modelId(model.files) === id)?.name ?? name, files, draft);
  return { id, path: draft };
}

reply(await install().catch((error) => toFailure(error, `Installing the model in ${folder}`)));
