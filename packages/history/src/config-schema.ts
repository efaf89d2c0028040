import * as z from "zod/mini";

// Built on demand, since most commits have no settings to check.
export function projectConfigSchema() {
  // A pattern with a letter that could not be decoded would never match.
  const isDecoded = z.refine<string>((text) => !text.includes("\ufffd"), "is not saved as UTF-8");
  const patterns = z.array(z.string().check(z.minLength(1), isDecoded));
  const command = z.optional(z.string());

  // The sections that capture reads are strict: a misspelt `redact.deny` must not pass in silence.
  return z.looseObject({
    version: z.optional(z.union([z.number(), z.string()])),
    history: z.optional(
      z.strictObject({
        layout: z.optional(z.enum(["auto", "single", "split"])),
        record: z.optional(z.enum(["all", "reasons"])),
        producer: z.optional(z.boolean()),
      }),
    ),
    redact: z.optional(z.strictObject({ deny: z.optional(patterns), allow: z.optional(patterns) })),
    commands: z.optional(z.looseObject({ setup: command, test: command, lint: command, typecheck: command })),
    agents: z.optional(z.looseObject({ ask: z.optional(z.boolean()) })),
    workflow: z.optional(z.looseObject({})),
    roles: z.optional(z.looseObject({})),
  });
}

export type ProjectConfig = z.infer<ReturnType<typeof projectConfigSchema>>;

/** The sections and commands that this release ignores. They may be misspelt, or belong to a later release. */
export function unknownKeys(config: ProjectConfig): string[] {
  const { shape } = projectConfigSchema();
  const outside = (known: object, given: object = {}): string[] =>
    Object.keys(given).filter((key) => !Object.hasOwn(known, key) && !key.startsWith("$"));
  const commands = outside(shape.commands.def.innerType.shape, config.commands);
  return [...outside(shape, config), ...commands.map((name) => `commands.${name}`)];
}

/** The key of a deny list that is not under `redact`, where it would redact nothing. */
export function findMisplacedDenyList(config: ProjectConfig): string | undefined {
  if (Array.isArray(config.deny)) return "deny";
  const section = Object.keys(config).find(
    (key) => key !== "redact" && /^re/i.test(key) && Array.isArray(Object(config[key]).deny),
  );
  return section && `${section}.deny`;
}
