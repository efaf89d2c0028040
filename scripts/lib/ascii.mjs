/**
 * JavaScript with every other character escaped. esbuild leaves them in regular expressions, and one is enough to
 * make Node decode the whole bundle on its slow path.
 * @param {string} code
 */
export function toAscii(code) {
  return code.replace(
    /[^\0-\x7f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
