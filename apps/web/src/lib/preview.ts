const FENCE = /^\s*(?:```|~~~)/;
const HEADING = /^#{2,6} /;
const LAYOUT = /^(?:<br ?\/?>|-{3,})$/;
const IMAGE =
  /\[!\[[^\]]{0,200}\]\([^\s)]{1,500}\)\]\([^\s)]{1,500}\)|!\[[^\]]{0,200}\]\(https?:[^\s)]{1,500}\)/g;
const ITEM = /^\s{0,8}[-*+] /;
const TASK = /^\s{0,8}[-*+] \[[ xX]\]/;
/** Code is matched too, so that what is in it stays. */
const MARKUP =
  /`[^`\n]{1,200}`|(?<![\w*/])\*\*([\p{L}"“][^*]{0,200})(?<![\s/])\*\*(?![\w/])|\[([^[\]]{1,200})\]\(https?:[^\s)]{1,500}\)/gu;

/**
 * A reason for a list, which has room for a few lines. A squashed pull request would fill them with its template,
 * so headings, checklists, images, folded blocks and markup are left out, and a list's items run on.
 */
export function preview(written: string): string {
  let [inTask, folds] = [false, 0];
  const lines = written.split(/\r?\n/).filter((line) => {
    if (line.startsWith("<details")) folds++;
    if (folds > 0) {
      if (line.includes("</details>")) folds--;
      return false;
    }
    const isFrame = HEADING.test(line) || FENCE.test(line) || LAYOUT.test(line);
    // A host wraps a long item with no indent.
    inTask = TASK.test(line) || (inTask && line.trim() !== "" && !ITEM.test(line) && !isFrame);
    return !inTask && !isFrame;
  });
  const text = lines.join("\n").replace(IMAGE, "").trim();
  return runOn(text.replace(MARKUP, (code, bold?: string, label?: string) => bold ?? label ?? code));
}

export const runOn = (text: string): string => text.replace(/^[-*] /, "").replace(/\n {0,3}[-*] /g, " · ");
