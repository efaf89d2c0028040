interface Tree {
  children: { type: string; value?: string }[];
}

const COMMENT = /^\s*<!--((?:(?!-->).)*)-->\s*$/s;

/** A remark plugin that sets a comment apart as a quote. It is not hidden, since agents read it. */
export function quoteComments() {
  return (tree: Tree): void => {
    tree.children = tree.children.map((node) => {
      const words = node.type === "html" ? COMMENT.exec(node.value ?? "")?.[1] : undefined;
      if (words === undefined) return node;
      const text = { type: "text", value: words.replace(/\s+/g, " ").trim() };
      return { type: "blockquote", children: [{ type: "paragraph", children: [text] }] };
    });
  };
}
