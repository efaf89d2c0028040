import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const Heading: Components["h1"] = ({ children }) => <p className="font-semibold text-ink">{children}</p>;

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

/** Some input takes the parser quadratic time or all of the stack, and the server has one thread. */
const MAX_LENGTH = 30_000;
const DEEP_NESTING = /[>*_[+\-\t ]{100}/;

/** A model's words. HTML in them stays text, no image is loaded, and only links to the web are links. */
export function Markdown({ children }: { children: string }) {
  if (children.length > MAX_LENGTH || DEEP_NESTING.test(children.replace(/-{3,}| {4,}/g, "--"))) {
    return <p className="whitespace-pre-wrap">{children}</p>;
  }
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    </div>
  );
}
