import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { isQuickToParse } from "@/lib/runs/parsable.ts";

const Heading: Components["h1"] = ({ children }) => (
  <p className="font-semibold text-base text-ink not-first:pt-3">{children}</p>
);

// Attributes are left behind: a table cell's would be an inline style, which the policy blocks.
const COMPONENTS: Components = {
  // A model's headings stay out of the page's outline.
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((name) => [name, Heading])),
  a: ({ href, children }) =>
    href && /^https?:\/\//i.test(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ alt }) => `[image${alt ? `: ${alt}` : ""}]`,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  th: ({ children }) => <th>{children}</th>,
  td: ({ children }) => <td>{children}</td>,
};

/** A model's words. HTML in them stays text, no image is loaded, and only links to the web are links. */
export function Markdown({ children }: { children: string }) {
  if (!isQuickToParse(children)) return <p className="whitespace-pre-wrap">{children}</p>;
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
