/** One value for the whole server. Next loads a module once for pages and again for routes, each with its own state. */
export function perProcess<T>(name: string, value: T): T {
  const shared: typeof globalThis & { [key: symbol]: T | undefined } = globalThis;
  const key = Symbol.for(`whytrail.dashboard.${name}`);
  shared[key] ??= value;
  return shared[key];
}
