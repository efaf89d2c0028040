import { answerId } from "@whytrail/search/answer";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { entryHref } from "@/lib/routes.ts";
import { isQuickToParse } from "@/lib/runs/parsable.ts";
import { EntryCommit } from "../entry/entry-commit.tsx";
import { Link } from "../ui/link.tsx";
import { WebLink } from "../ui/web-link.tsx";
import { type CitedEntries, entryNamed, linkCitedEntries } from "./entry-mentions.ts";

interface Tree {
  children: { type: string; value?: string }[];
}

const COMMENT = /^\s*<!--((?:(?!-->).)*)-->\s*$/s;

/** A remark plugin that sets a comment apart as a quote. It is not hidden, since agents read it. */
function quoteComments() {
  return (tree: Tree): void => {
    tree.children = tree.children.map((node) => {
      const words = node.type === "html" ? COMMENT.exec(node.value ?? "")?.[1] : undefined;
      if (words === undefined) return node;
      const text = { type: "text", value: words.replace(/\s+/g, " ").trim() };
      return { type: "blockquote", children: [{ type: "paragraph", children: [text] }] };
    });
  };
}

const Heading: Components["h1"] = ({ children }) => (
  <p className="font-semibold text-base text-ink not-first:pt-3">{children}</p>
);

// Attributes are left behind: a table cell's would be an inline style, which the Content Security Policy blocks.
const COMPONENTS: Components = {
  // A model's headings stay out of the page's outline.
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((name) => [name, Heading])),
  img: ({ alt }) => `[image${alt ? `: ${alt}` : ""}]`,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  th: ({ children }) => <th>{children}</th>,
  td: ({ children }) => <td>{children}</td>,
};

function EntryLink({ id, title }: CitedEntries[number]) {
  return (
    <Link href={entryHref(id)} title={title} className="font-mono text-[0.9em]">
      <EntryCommit id={id} otherwise={`entry ${answerId(id)}`} />
    </Link>
  );
}

function linking(cited: CitedEntries): Components {
  return {
    a: ({ href = "", children }) => {
      const entry = cited.find(({ id }) => entryHref(id) === href);
      return entry ? <EntryLink {...entry} /> : <WebLink href={href}>{children}</WebLink>;
    },
    // A block's text ends in a line break, so only an id in backticks is found.
    code: ({ children }) => {
      const entry = typeof children === "string" && entryNamed(cited, children);
      return entry ? <EntryLink {...entry} /> : <code>{children}</code>;
    },
  };
}

/** A model's words. HTML in them stays text, no image is loaded, and only the web and `cited` entries are linked. */
export function Markdown({ children, cited = [] }: { children: string; cited?: CitedEntries | undefined }) {
  if (!isQuickToParse(children)) return <p className="whitespace-pre-wrap">{children}</p>;
  return (
    <div className="markdown">
      <ReactMarkdown
        remarkPlugins={[remarkGfm, quoteComments, [linkCitedEntries, cited]]}
        components={{ ...COMPONENTS, ...linking(cited) }}
      >
        {children}
      </ReactMarkdown>
    </div>
  );
}
