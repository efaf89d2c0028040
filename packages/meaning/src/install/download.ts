import { createHash, randomUUID } from "node:crypto";
import { openSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorCode, errorMessage } from "@whytrail/system";
import { EnvHttpProxyAgent, fetch } from "undici";
import { ModelError } from "../errors.ts";
import { hubAddress } from "../hub.ts";
import { type KnownModel, knownModel, SMALL_MODEL } from "../known-models.ts";
import type { SourceFile } from "./source.ts";

const PATIENCE_SECONDS = 15;
const REPORT_EVERY_MS = 100;

function whyFailed(error: unknown, seconds: number): string {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  if (/^UND_ERR_\w+_TIMEOUT$/.test(errorCode(cause) ?? "")) return `nothing came for ${seconds} s`;
  return errorMessage(cause) || (errorCode(cause) ?? "the connection failed");
}

function otherWays({ name }: KnownModel): string {
  const size = Math.round((knownModel(SMALL_MODEL)?.bytes ?? 0) / 1e6);
  const small =
    name === SMALL_MODEL
      ? ""
      : `, or take the small English one (${size} MB) with \`whytrail meaning on --model ${SMALL_MODEL}\``;
  return `Try again, name a folder that holds the model with \`whytrail meaning on --model <folder>\`${small}.`;
}

/** Asks for nothing but the pinned files, and sends no token. A connection that breaks midway is resumed. */
async function* receive(
  model: KnownModel,
  { path, bytes }: KnownModel["files"][number],
): AsyncGenerator<Uint8Array> {
  const url = new URL(`${model.name}/resolve/${model.revision}/${path}`, hubAddress());
  const asked = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  const seconds = asked > 0 ? asked : PATIENCE_SECONDS;
  const timeout = Math.ceil(seconds * 1000);
  for (let received = 0; ; ) {
    const from = received;
    try {
      const dispatcher = new EnvHttpProxyAgent({
        connect: { timeout },
        headersTimeout: timeout,
        bodyTimeout: timeout,
      });
      const response = await fetch(url, { dispatcher, headers: from > 0 ? { range: `bytes=${from}-` } : {} });
      if (response.status !== (from > 0 ? 206 : 200)) {
        throw new Error(
          response.ok && from > 0 ? "the download broke off" : `it answered ${response.status}`,
        );
      }
      for await (const chunk of response.body ?? []) {
        received += chunk.length;
        yield chunk;
      }
      return;
    } catch (error) {
      if (received > from && received < bytes) continue;
      const why = whyFailed(error, seconds);
      throw new ModelError(
        "unreachable",
        `Could not download ${model.name} from ${url.host}: ${why}. ${otherWays(model)}`,
      );
    }
  }
}

/** The files have no name on disk, so nothing is left behind, however the process ends. */
export async function download(
  model: KnownModel,
  folder: string,
  report: (done: number) => void,
): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  let [done, reported] = [0, Date.now()];
  report(done);
  for (const file of model.files) {
    const name = join(folder, `${randomUUID()}.draft`);
    const descriptor = openSync(name, "wx+");
    unlinkSync(name);
    const hash = createHash("sha256");
    const end = done + file.bytes;
    for await (const chunk of receive(model, file)) {
      hash.update(chunk);
      done += chunk.length;
      if (done > end) break;
      writeFileSync(descriptor, chunk);
      if (Date.now() - reported < REPORT_EVERY_MS) continue;
      reported = Date.now();
      report(done);
    }
    if (hash.digest("hex") !== file.sha256) {
      const what = `The download of ${model.name} was thrown away: ${file.path} has the wrong checksum.`;
      throw new ModelError("checksum", `${what} ${otherWays(model)}`);
    }
    files.push({ ...file, descriptor });
  }
  report(done);
  return files;
}
