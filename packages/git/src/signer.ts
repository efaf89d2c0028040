import { cmsSignerId } from "./cms-signer.ts";

/** Who made a signature. But for X.509, `key` is in the form that `git commit-tree -S<key>` takes. */
export interface Signer {
  format: "openpgp" | "ssh" | "x509";
  key: string;
}

const ISSUER_KEY_ID = 16;
const ISSUER_FINGERPRINT = 33;

/** Reads the key out of an armoured signature. Undefined for anything not understood. */
export function readSigner(signature: string): Signer | undefined {
  const base64 = signature.split("\n").filter((line) => /^[A-Za-z0-9+/]+=*$/.test(line.trim()));
  const bytes = Buffer.from(base64.join(""), "base64");
  try {
    if (signature.startsWith("-----BEGIN SSH SIGNATURE")) return sshSigner(bytes);
    if (signature.startsWith("-----BEGIN PGP SIGNATURE")) return pgpSigner(bytes);
    if (signature.startsWith("-----BEGIN SIGNED MESSAGE")) return x509Signer(bytes);
  } catch {
    // Shorter than its own lengths say.
  }
  return undefined;
}

function x509Signer(bytes: Buffer): Signer | undefined {
  const key = cmsSignerId(bytes)?.toString("hex");
  return key ? { format: "x509", key } : undefined;
}

// OpenSSH's PROTOCOL.sshsig: "SSHSIG", a version, then the public key, which begins with its type.
function sshSigner(bytes: Buffer): Signer {
  const key = bytes.subarray(14, 14 + bytes.readUInt32BE(10));
  const type = key.toString("latin1", 4, 4 + key.readUInt32BE(0));
  return { format: "ssh", key: `key::${type} ${key.toString("base64")}` };
}

// RFC 4880, 4.2 and 5.2.3: a packet header, four bytes, then the hashed and the unhashed subpackets.
function pgpSigner(bytes: Buffer): Signer | undefined {
  const tag = bytes.readUInt8(0);
  let at = 1 + (tag & 0x40 ? readLength(bytes, 1).width : 1 << (tag & 3)) + 4;
  for (let area = 0; area < 2; area++) {
    const end = at + 2 + bytes.readUInt16BE(at);
    for (at += 2; at < end; ) {
      const { length, width } = readLength(bytes, at);
      const type = bytes.readUInt8(at + width) & 0x7f;
      const start = at + width + (type === ISSUER_FINGERPRINT ? 2 : 1);
      at += width + length;
      // "!" tells gpg to use this very subkey.
      if (type === ISSUER_FINGERPRINT || type === ISSUER_KEY_ID) {
        return { format: "openpgp", key: `${bytes.toString("hex", start, at)}!` };
      }
    }
  }
  return undefined;
}

function readLength(bytes: Buffer, at: number): { length: number; width: number } {
  const first = bytes.readUInt8(at);
  if (first < 192) return { length: first, width: 1 };
  if (first < 255) return { length: ((first - 192) << 8) + bytes.readUInt8(at + 1) + 192, width: 2 };
  return { length: bytes.readUInt32BE(at + 1), width: 5 };
}
