// The one place where bytes become text. A byte order mark (BOM) picks UTF-16, all else is UTF-8, and nothing is guessed.
import { isUtf8 } from "node:buffer";
import { UserError } from "./errors.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** Bytes that are neither UTF-8 nor UTF-16 with a BOM. */
export class NotText extends UserError {
  readonly file: string;

  constructor(file: string) {
    super(`${file} is not UTF-8 text. Save it as UTF-8.`);
    this.file = file;
  }
}

export function detectEncoding([first, second]: Uint8Array): Encoding {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

interface Options {
  /** The bytes are the start of something longer, and may end within a character. */
  isCut?: boolean;
  /** NUL separates records here. Elsewhere it is refused, since UTF-16 without a BOM is otherwise valid UTF-8. */
  allowsNul?: boolean;
  /** For text that is written out again. */
  keepsBom?: boolean;
}

/** Decodes a stream, chunk by chunk. Throws `NotText`. */
export class TextReader {
  readonly #file: string;
  readonly #options: Options;
  #decoder: InstanceType<typeof TextDecoder> | undefined;
  #waiting: Buffer | undefined;
  #end = "";

  constructor(file: string, options: Options = {}) {
    this.#file = file;
    this.#options = options;
  }

  get encoding(): Encoding {
    return (this.#decoder?.encoding ?? "utf-8") as Encoding;
  }

  read(chunk: Buffer, { isLast = false } = {}): string {
    const bytes = this.#waiting ? Buffer.concat([this.#waiting, chunk]) : chunk;
    const mayBeHalfABom = !this.#decoder && !isLast && bytes.length < 2 && (bytes[0] ?? 0xff) >= 0xfe;
    this.#waiting = mayBeHalfABom ? bytes : undefined;
    if (mayBeHalfABom) return "";
    const { allowsNul, keepsBom = false } = this.#options;
    this.#decoder ??= new TextDecoder(detectEncoding(bytes), { fatal: true, ignoreBOM: keepsBom });
    let text: string;
    try {
      text = this.#decoder.decode(bytes, { stream: !isLast });
    } catch (error) {
      throw error instanceof TypeError ? new NotText(this.#file) : error;
    }
    if (this.encoding === "utf-16le")
      this.#end = (this.#end + bytes.subarray(-8).toString("latin1")).slice(-8);
    // `echo >>` appends UTF-8 to a UTF-16 file that PowerShell made. That may decode without error, but its one-byte
    // line feed gives it away.
    const isMixed = isLast && /[^\0\n]{3}\n+$/.test(this.#end);
    if (isMixed || (!allowsNul && text.includes("\0"))) throw new NotText(this.#file);
    return text;
  }
}

/** The text of a file, without its BOM. Throws `NotText`, whose message begins with `file`. */
export function decodeText(bytes: Buffer, file: string, options: Options = {}): string {
  return new TextReader(file, options).read(bytes, { isLast: !options.isCut });
}

/** As `decodeText`, but undefined for what is not text. */
export function tryDecodeText(bytes: Buffer, options?: Options): string | undefined {
  try {
    return decodeText(bytes, "", options);
  } catch (error) {
    if (error instanceof NotText) return undefined;
    throw error;
  }
}

/** Whether git's diff of these bytes would be readable text: valid UTF-8 with no NUL. */
export const isUtf8Text = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

/**
 * With U+FFFD for each bad byte. Only for a program's output, and for a file that is searched or compared and never
 * shown or stored: a check must not skip a file because of one byte.
 */
export const decodeLossy = (bytes: Buffer): string => new TextDecoder(detectEncoding(bytes)).decode(bytes);
