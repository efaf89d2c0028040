const KEPT = 512;

/** Forgets its oldest key when full, so that a file of any length is read in bounded memory. */
export class Recent<T> extends Map<string, T> {
  override set(key: string, value: T): this {
    if (this.size >= KEPT) this.delete(this.keys().next().value ?? "");
    return super.set(key, value);
  }

  take(key: string): T | undefined {
    const value = this.get(key);
    this.delete(key);
    return value;
  }
}
