import { gitRecords } from "@whytrail/git";
import { PLAIN_PATHSPECS, type WriteContext } from "@whytrail/history";
import { decodeLossy } from "@whytrail/system";

const PATHSPECS = ["", ".github/", "docs/"].flatMap((folder) =>
  ["*", "/*"].map((rest) => `:(top,glob,icase)${folder}pull_request_template${rest}`),
);

/**
 * Every version of the repository's pull request templates, since an old description was written into an old one. A
 * template in the organisation's `.github` repository is not in this clone, so its prompts can remain in a description.
 */
export async function readTemplates({ repo, store }: WriteContext): Promise<string[]> {
  const log = [
    "log",
    "--no-show-signature",
    "--no-follow",
    "--root",
    "--no-renames",
    "--raw",
    "--no-abbrev",
    "--format=",
  ];
  const changes = await gitRecords(repo.root, [...log, "HEAD", "--", ...PATHSPECS], { env: PLAIN_PATHSPECS });
  const oids = new Set(changes.flatMap((line) => line.split(" ")[3] ?? []).filter((oid) => /[^0]/.test(oid)));
  const blobs = await Promise.all(Array.from(oids, (oid) => store.reader.read(oid)));
  return blobs.flatMap((blob) => (blob?.type === "blob" ? decodeLossy(blob.content) : []));
}
