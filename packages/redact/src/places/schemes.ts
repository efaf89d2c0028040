import { isSecretValue } from "../judge/secret-value.ts";
import { matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import { readValue, type Value, wholeValueSpan } from "./read-value.ts";

const SCHEME =
  /(?:Bearer|Basic|Token|Bot|Api-?Key|Key|SSWS|Negotiate|NTLM|OAuth|JWT|DPoP|Splunk|GenieKey|Client-ID|Digest|Signature|SharedAccessSignature|[A-Z\d]{2,8}-HMAC-SHA\d{1,3}|[A-Z][a-z]{1,16}-(?:Auth|OAuth|API|Token|Key)[\w-]{0,12})(?: {1,3}|%20)(?=[^\s=])/iy;

function isUserAndPassword(encoded: string): boolean {
  return (
    /^[A-Za-z\d+/]{6,300}={0,2}$/.test(encoded) &&
    /^[ -9;-~]*:[ -~]+$/.test(Buffer.from(encoded, "base64").toString("latin1"))
  );
}

/** The credential after `Bearer` or `Basic`, where the value starts with such a scheme. */
export function afterScheme(text: string, value: Value): Span[] | undefined {
  if (isUserAndPassword(value.text)) return [wholeValueSpan(text, value)];
  const scheme = matchAt(SCHEME, text, value.start);
  if (!scheme) return undefined;
  const credential = readValue(text, matchEnd(scheme));
  // First, since base64 of letters alone and one "=" would pass for a parameter.
  if (isUserAndPassword(credential.text)) return [wholeValueSpan(text, credential)];
  // Parameters, as in `Token token=…`, have names of their own.
  if (/^[A-Za-z_]+=(?:[^=]|$)/.test(credential.text) && credential.text.indexOf("=") < 20) return [];
  const secret = isSecretValue(credential.text, { name: "token", kind: "token", form: "data" });
  return secret ? [wholeValueSpan(text, credential)] : undefined;
}
