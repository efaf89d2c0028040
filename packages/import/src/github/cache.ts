import { createHash } from "node:crypto";
import type { Repo } from "@whytrail/git";
import { PULL_CACHE_DIR, RecordFolder } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { PullNode } from "./response.ts";

export interface Pull {
  number: number;
  url: string;
  title: string;
  body: string;
  mergedAt: string;
  /** The merge commit, the squashed commit, or the last of the rebased ones. */
  landedAs: string;
  /** A `commitMark` for each of its commits. */
  marks: string[];
}

interface SavedPage {
  name: string;
  cursor: string;
  pulls: Pull[];
}

/** Identifies a commit across a rebase, by its author date and the start of its title, which GitHub may shorten. */
export function commitMark(authored: string, title: string): string {
  const text = `${Date.parse(authored)} ${title.trim().slice(0, 40)}`;
  return createHash("sha256").update(text).digest("hex").slice(0, 10);
}

export function toPull(node: PullNode, redactor: Redactor): Pull {
  return {
    number: node.number,
    url: node.url,
    title: redactor.text(node.title),
    // A bot's description is release notes or a status table, and any reasons in it are another project's.
    body: node.author?.__typename === "Bot" ? "" : redactor.text(node.body ?? ""),
    mergedAt: node.mergedAt,
    landedAs: node.mergeCommit?.oid ?? "",
    marks: (node.commits.nodes ?? []).flatMap((item) =>
      item ? commitMark(item.commit.authoredDate, item.commit.messageHeadline) : [],
    ),
  };
}

/** The pages read so far, redacted, in the local state. A later run asks only for what follows them. */
export class PullCache {
  readonly #repo: Repo;
  readonly #folder: RecordFolder<SavedPage>;
  readonly #pulls = new Map<number, Pull>();
  #pages = 0;
  cursor: string | undefined;

  constructor(repo: Repo, address: string, restart: boolean) {
    const name = createHash("sha256").update(address.toLowerCase()).digest("hex").slice(0, 16);
    this.#repo = repo;
    this.#folder = new RecordFolder(
      `${PULL_CACHE_DIR}/${name}`,
      ({ cursor, pulls }) => typeof cursor === "string" && Array.isArray(pulls),
    );
    // From a missing or damaged page on, all is read again.
    for (const page of this.#folder.read(repo).records) {
      if (!restart && page.name === this.#nextName()) this.#take(page);
      else this.#folder.remove(repo, page.name);
    }
  }

  add(cursor: string, pulls: Pull[]): void {
    const page = { name: this.#nextName(), cursor, pulls };
    this.#folder.save(this.#repo, page);
    this.#take(page);
  }

  get size(): number {
    return this.#pulls.size;
  }

  /** In the order in which they were merged. */
  get pulls(): Pull[] {
    return [...this.#pulls.values()].sort(
      (a, b) => Date.parse(a.mergedAt) - Date.parse(b.mergedAt) || a.number - b.number,
    );
  }

  #nextName(): string {
    return String(this.#pages).padStart(6, "0");
  }

  #take({ cursor, pulls }: SavedPage): void {
    for (const pull of pulls) this.#pulls.set(pull.number, pull);
    this.cursor = cursor;
    this.#pages++;
  }
}
