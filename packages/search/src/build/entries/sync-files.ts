import { join } from "node:path";
import { ObjectReader } from "@whytrail/git";
import { normaliseEntry, readRecords } from "@whytrail/history";
import { errorCode, errorMessage } from "@whytrail/system";
import { eq, sql } from "drizzle-orm";
import { placeholders } from "../../db/placeholders.ts";
import { AWAY, sources, unreadable } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import type { HistoryFile, InputSnapshot } from "../inputs/snapshot.ts";
import { shortHash } from "../short-hash.ts";
import { FileReading, type ReadMark } from "./file-reading.ts";
import { specialSource, type VersionWriter, versionWriter } from "./versions.ts";

const FROM_THE_START: ReadMark = { bytes: 0, lines: 0, digest: "" };
const IN_HEAD = "HEAD";

/** Reads the history files that changed, those that only HEAD has, and the pending entries. */
export async function syncFiles(build: Build, seen: InputSnapshot, hidden: HistoryFile[]): Promise<void> {
  const sync = new FileSync(build);
  for (const [folder, files] of seen.changed) {
    await sync.folder(folder, files, (source, file, known) => sync.fromDisk(source, file.path, known));
  }
  const objects = new ObjectReader(build.repo.root);
  try {
    await sync.folder(IN_HEAD, hidden, async (source, { path, stamp }) => {
      const blob = await objects.read(stamp);
      await sync.replace(source, path, blob ? [blob.content] : []);
      return FROM_THE_START;
    });
  } finally {
    objects.close();
  }
  const pending = specialSource(build, "pending");
  const text = seen.pending.map((line) => `${line.trim()}\n`).join("");
  if (pending.stamp === shortHash(text)) return;
  await sync.replace(pending.id, "pending entries", [Buffer.from(text)]);
  build.db
    .update(sources)
    .set({ stamp: shortHash(text) })
    .where(eq(sources.id, pending.id))
    .run();
}

type ReadFile = (source: number, file: HistoryFile, known: ReadMark) => Promise<ReadMark>;

class FileSync {
  readonly #build: Build;
  readonly #versions: VersionWriter;
  #records = 0;

  constructor(build: Build) {
    this.#build = build;
    this.#versions = versionWriter(build);
  }

  /** Makes the index's sources for one folder match `files`. */
  async folder(folder: string, files: HistoryFile[], read: ReadFile): Promise<void> {
    const { db } = this.#build;
    const rows = db.select().from(sources).where(eq(sources.folder, folder)).all();
    const gone = new Map(rows.map((row) => [row.name, row]));
    const save = db.$client.prepare(
      "update sources set stamp = @stamp, bytes = @bytes, lines = @lines, digest = @digest where id = @id",
    );
    const insert = db
      .insert(sources)
      .values({ ...placeholders("name"), ...FROM_THE_START, folder, origin: "history", stamp: "" })
      .prepare();
    const remove = db
      .delete(sources)
      .where(eq(sources.id, sql.placeholder("id")))
      .prepare();
    for (const file of files) {
      const name = shortHash(file.path);
      const known = gone.get(name);
      gone.delete(name);
      if (known?.stamp === file.stamp) continue;
      if (known?.stamp === AWAY) this.#versions.touch(known.id);
      const id = known?.id ?? Number(insert.run({ name }).lastInsertRowid);
      save.run({ id, stamp: file.stamp, ...(await read(id, file, known ?? FROM_THE_START)) });
    }
    const setAside = db.$client.prepare(
      "update sources set stamp = ? where id = ? and id not in (select source from unreadable)",
    );
    for (const { id, stamp } of gone.values()) {
      if (stamp === AWAY) continue;
      if (this.#build.headMoved && setAside.run(AWAY, id).changes > 0) {
        this.#versions.touch(id);
        continue;
      }
      this.#versions.clear(id);
      remove.run({ id });
    }
  }

  async fromDisk(source: number, path: string, known: ReadMark): Promise<ReadMark> {
    let reading: FileReading;
    try {
      reading = new FileReading(join(this.#build.repo.root, path));
    } catch (error) {
      this.#versions.clear(source);
      const code = errorCode(error) ?? errorMessage(error);
      if (code !== "ENOENT") this.#report(source, path, 1, `the file cannot be opened (${code})`);
      return FROM_THE_START;
    }
    try {
      const isAppend = reading.skip(known);
      if (!isAppend) this.#versions.clear(source);
      const endsWell = await this.#read(source, path, reading.chunks(), isAppend ? known.lines : 0);
      return (endsWell && reading.mark()) || FROM_THE_START;
    } finally {
      reading.close();
    }
  }

  async replace(source: number, path: string, chunks: Buffer[]): Promise<void> {
    this.#versions.clear(source);
    await this.#read(source, path, chunks, 0);
  }

  async #read(source: number, path: string, chunks: Iterable<Buffer>, linesBefore: number): Promise<boolean> {
    let endsWell = true;
    let reported = 0;
    for await (const batch of readRecords(chunks, linesBefore)) {
      for (const record of batch) {
        const read = "reason" in record ? record : normaliseEntry(record.fields);
        if ("reason" in read) {
          if (record.line !== reported) this.#report(source, path, record.line, read.reason);
          reported = record.line;
          endsWell &&= !("endsEarly" in record);
        } else if ("text" in record) this.#versions.add(source, record.text, read);
      }
      this.#records += batch.length;
      await this.#build.progress("Reading history", this.#records);
    }
    return endsWell;
  }

  #report(source: number, path: string, line: number, reason: string): void {
    const { db, redactor } = this.#build;
    db.insert(unreadable)
      .values({ source, file: redactor.text(path), line, reason })
      .run();
  }
}
