declare const redacted: unique symbol;

/** A value that has been through the redactor. Whatever stores or sends text asks for this type. */
export type Redacted<T> = T & { readonly [redacted]: true };

export interface RedactOptions {
  /** Literals or globs that are always redacted. */
  deny?: readonly string[] | undefined;
  /** Literals or globs that are not secrets, whatever they look like. */
  allow?: readonly string[] | undefined;
}

export interface Redactor {
  text(input: string): Redacted<string>;
  /**
   * Redacts every string in a JSON-like value, and returns a copy. A string under a key that names a secret
   * (`password`) is redacted too. Strings under the keys in `keep` are ids, and are left alone.
   */
  value<T>(input: T, keep?: ReadonlySet<string>): Redacted<T>;
}
