import { looksMachineMade } from "../judge/randomness.ts";
import { eachMatch, includesAny, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";

// https://www.rfc-editor.org/rfc/rfc7468, https://www.rfc-editor.org/rfc/rfc9580#name-forming-ascii-armor
const BEGIN =
  /-{3,5} ?BEGIN [A-Z\d ]{0,30}(?:PRIVATE KEY|SECRET KEY|OpenVPN Static key V1)(?: BLOCK)? ?-{3,5}/gi;
const BEGIN_PUBLIC = /-{3,5} ?BEGIN [A-Z\d ]{0,30}(?:PUBLIC KEY|CERTIFICATE|SIGNATURE)[A-Z ]{0,9}-{3,5}/g;
const END = /-{3,5} ?END [A-Za-z\d ]{1,50}-{3,5}/y;
// A line break, real or escaped, with the indent, comment sign, diff sign or string joint around it.
const BREAK =
  /(?:[ \t"'`,+;]|\\{1,4}[nr]|\\(?=\r?\n)|&#1[03];|<br ?\/?>|%0A){0,80}(?:\r?\n(?:[ \t"'`>#*+\r\n]|\/\/ |-(?!--)|-(?=-----)){0,200})?/y;
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment|Charset|Hash): [^\r\n\\]{0,200}/y;
const LINE = /[A-Za-z\d+/=]+/y;

/** Where the key that starts at `from` ends: after its END line or, without one, after its last line of base64. */
function endOfBlock(text: string, from: number): number | undefined {
  let end: number | undefined;
  let full = false;
  for (let at = from; ; ) {
    const gap = matchAt(BREAK, text, at)?.[0] ?? "";
    at += gap.length;
    const closing = matchAt(END, text, at);
    if (closing) return end && matchEnd(closing);
    const line = matchAt(HEADER, text, at) ?? matchAt(LINE, text, at);
    if (!line) return end;
    at = matchEnd(line);
    // JSON may escape the slashes of base64.
    while (text.startsWith("\\/", at)) at = matchEnd(matchAt(LINE, text, at + 1) as RegExpExecArray);
    const body = text.slice(line.index, at);
    if (body.includes(":")) continue;
    const beforeEnd = matchAt(END, text, at + (matchAt(BREAK, text, at)?.[0].length ?? 0)) !== null;
    const long =
      body.length >= 40 || (body.length >= 16 && looksMachineMade(body)) || /^(?:MII|b3Blb)/.test(body);
    const tail =
      end !== undefined &&
      (beforeEnd ||
        body.includes("=") ||
        (full && /^(?:$|[\r\n"'\\])/.test(text.charAt(at)) && /.[A-Z\d]/.test(body)));
    if (!long && !tail) return end;
    if (text.startsWith("...", at) && body.length < 16) return end;
    full = body.length >= 60;
    end = at;
  }
}

// https://the.earth.li/~sgtatham/putty/latest/htmldoc/AppendixC.html
function findPuttyKeys(text: string, spans: Span[]): void {
  eachMatch(/Private-Lines: \d{1,3}(?:\s|\\[nr]){1,80}|Private-MAC: /g, text, (header) => {
    const start = matchEnd(header);
    const end = header[0].includes("MAC")
      ? start + (matchAt(/[\da-f]{40,64}/y, text, start)?.[0].length ?? 0)
      : endOfBlock(text, start);
    const last =
      end && matchAt(/(?:\s|\\[nr]){1,80}[A-Za-z\d+/=]{1,64}(?=(?:\s|\\[nr]){1,80}Private-MAC)/y, text, end);
    if (end && end > start) spans.push({ start, end: last ? matchEnd(last) : end });
    return end;
  });
}

/** Private keys in PEM, PGP, OpenSSH and PuTTY form. Certificates and public keys stay. */
export function findKeyBlocks(text: string): Span[] {
  const spans: Span[] = [];
  if (includesAny(text, ["-BEGIN ", "- BEGIN "])) {
    eachMatch(BEGIN, text, (begin) => {
      const end = endOfBlock(text, matchEnd(begin));
      if (end) spans.push({ start: begin.index, end });
      return end;
    });
  }
  if (text.includes("Private-")) findPuttyKeys(text, spans);
  return spans;
}

/** Whole certificates, public keys and signatures, whose lines look like keys and are none. */
export function findPublicBlocks(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes("-END ")) return spans;
  eachMatch(BEGIN_PUBLIC, text, (begin) => {
    const end = endOfBlock(text, matchEnd(begin));
    if (end && text[end - 1] === "-") spans.push({ start: begin.index, end });
    return end;
  });
  return spans;
}
