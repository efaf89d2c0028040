/**
 * The one JSON object that a reply consists of, or holds in its only code block. Nothing is repaired: a reply that
 * was cut off, or that only quotes an object, would otherwise count as an answer.
 */
export function findJsonObject(text: string): object | undefined {
  const whole = parseObject(text);
  if (whole) return whole;
  const blocks = fencedBlocks(text).flatMap((block) => parseObject(block) ?? []);
  return blocks.length === 1 ? blocks[0] : undefined;
}

function parseObject(text: string): object | undefined {
  const trimmed = text.trim();
  try {
    return trimmed.startsWith("{") ? JSON.parse(trimmed) : undefined;
  } catch {
    return undefined;
  }
}

function fencedBlocks(text: string): string[] {
  return text
    .split(/^[ \t]*```[a-z]*[ \t]*\r?$/im)
    .filter((_, at, all) => at % 2 === 1 && at < all.length - 1);
}
