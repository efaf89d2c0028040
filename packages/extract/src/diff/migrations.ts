import { cued } from "../quick-match.ts";
import type { AnalysedFile } from "./extractor.ts";
import { fileKindExtractor } from "./file-kind.ts";

const FOLDER = cued(
  "migrat|db/|alembic/|drizzle/",
  /(?:^|\/)(?:migrations?|db\/migrate|db\/changelog|alembic\/versions|drizzle)\//i,
);
/** A migration is SQL, or is numbered, dated or hashed. Other files there are the tooling. */
const NAME =
  /\.sql$|^(?:[Vm]?\d|[0-9a-f]{12}_|Version\d).*\.(?:py|rb|[cm]?[jt]s|go|rs|php|java|kt|cs|exs|xml|ya?ml)$/;

export const isMigration = (file: AnalysedFile): boolean => FOLDER.test(file.path) && NAME.test(file.name);

export const migrations = fileKindExtractor(
  ["migration", "migrations"],
  (file) => !file.isTest && isMigration(file),
);
