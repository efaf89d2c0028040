import { StringDecoder } from "node:string_decoder";

/** Cuts a stream into lines. One longer than `limit` characters is never held, and arrives as undefined. */
export function lineSplitter(limit: number, onLine: (line: string | undefined) => void) {
  const decoder = new StringDecoder("utf8");
  let held: string | undefined = "";
  const add = (text: string) => {
    held = held === undefined || held.length + text.length > limit ? undefined : held + text;
  };
  const flush = () => {
    const line = held;
    held = "";
    if (line !== "") onLine(line);
  };
  return {
    write(chunk: Buffer): void {
      const [first = "", ...rest] = decoder.write(chunk).split("\n");
      add(first);
      for (const text of rest) {
        flush();
        add(text);
      }
    },
    end(): void {
      add(decoder.end());
      flush();
    },
  };
}
