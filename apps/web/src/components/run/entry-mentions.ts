import { shortId } from "@whytrail/search/answer";
import { findAndReplace } from "mdast-util-find-and-replace";
import { entryHref } from "@/lib/routes.ts";

export type CitedEntries = readonly { id: string; title: string }[];

/** A UUID, or the end of one, which is how a prompt names an entry. */
const MENTION = /(?<![\w-])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-)?[\da-f]{12}(?![\w-])/gi;

/** A remark plugin that turns the id of a cited entry into a short link to it. */
export function linkEntries(cited: CitedEntries) {
  const link = (mention: string) => {
    const entry = cited.find(({ id }) => [id, shortId(id)].includes(mention.toLowerCase()));
    if (!entry) return false;
    const children = [{ type: "text" as const, value: shortId(entry.id) }];
    return { type: "link" as const, url: entryHref(entry.id), children };
  };
  return (tree: Parameters<typeof findAndReplace>[0]) =>
    findAndReplace(tree, [MENTION, link], { ignore: ["link", "linkReference"] });
}
