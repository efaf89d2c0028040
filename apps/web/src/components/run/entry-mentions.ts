import { answerId } from "@whytrail/search/answer";
import { findAndReplace } from "mdast-util-find-and-replace";
import { entryHref } from "@/lib/routes.ts";

export type CitedEntries = readonly { id: string; title: string }[];

/** A UUID, or the end of one, which is how a prompt names an entry. */
const MENTION = /(?<![\w-])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-)?[\da-f]{12}(?![\w-])/gi;

export function entryNamed(cited: CitedEntries, mention: string) {
  return cited.find(({ id }) => [id, answerId(id)].includes(mention.toLowerCase()));
}

/** A remark plugin that turns the id of a cited entry into a link to it. */
export function linkCitedEntries(cited: CitedEntries) {
  const link = (mention: string) => {
    const entry = entryNamed(cited, mention);
    if (!entry) return false;
    return { type: "link" as const, url: entryHref(entry.id), children: [] };
  };
  return (tree: Parameters<typeof findAndReplace>[0]) =>
    findAndReplace(tree, [MENTION, link], { ignore: ["link", "linkReference"] });
}
