import { rmSync } from "node:fs";
import { errorCode, errorMessage, UserError } from "@whytrail/system";
import Database from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";

export type Db = BetterSQLite3Database & { $client: Database.Database };

const BUSY_TIMEOUT_MS = 5000;

/** The native addon is loaded by the first call of this, and by nothing else. */
export function openSqlite(path: string, options: Database.Options = {}): Database.Database {
  try {
    return new Database(path, { timeout: BUSY_TIMEOUT_MS, ...options });
  } catch (error) {
    throw explainAddonFailure(error) ?? error;
  }
}

function explainAddonFailure(error: unknown): UserError | undefined {
  const isMissing = errorMessage(error).includes("Could not locate the bindings file");
  if (errorCode(error) !== "ERR_DLOPEN_FAILED" && !isMissing) return undefined;
  const cause = isMissing
    ? "was not built when whytrail was installed"
    : `was built for another Node version or system than this one (Node ${process.versions.node})`;
  return new UserError(
    `The SQLite addon ${cause}. Run \`npm rebuild better-sqlite3\` where whytrail is installed ` +
      "(`npm rebuild -g better-sqlite3` for a global install). Commits are still being recorded.",
  );
}

export function openForReading(path: string): Db {
  return drizzle(openSqlite(path, { fileMustExist: true }));
}

export function openForWriting(path: string): Db {
  const client = openSqlite(path);
  try {
    client.pragma("journal_mode = WAL");
    client.pragma("synchronous = NORMAL");
    return drizzle(client);
  } catch (error) {
    client.close();
    throw error;
  }
}

/** Deletes the files, so that no old text stays in a free page or in the log. */
export function removeIndex(path: string): void {
  for (const suffix of ["", "-wal", "-shm", "-journal"]) {
    rmSync(path + suffix, { force: true, recursive: true, maxRetries: 20, retryDelay: 25 });
  }
}

/** The code of the SQLite or system error behind `error`, which drizzle may have wrapped. */
export function causeCode(error: unknown): string {
  return errorCode(error) ?? (error instanceof Error && error.cause ? causeCode(error.cause) : "");
}

/** Whether a new index may cure it. Stored JSON that does not parse is damage that SQLite cannot see. */
export function isDamage(error: unknown): boolean {
  const damage = /^SQLITE_(?:CORRUPT|NOTADB|ERROR|CONSTRAINT|CANTOPEN|IOERR_(?:SHORT_)?READ|PROTOCOL)/;
  return error instanceof SyntaxError || damage.test(causeCode(error));
}
