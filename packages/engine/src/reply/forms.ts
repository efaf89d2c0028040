import { fail, ok, type Result } from "@whytrail/system";
import { oneLine } from "@whytrail/system/wording";
import * as z from "zod/mini";
import type { Reply } from "../types.ts";
import { correctValues } from "./correct-values.ts";
import { EXAMINED, EXAMINED_GUIDE } from "./examined.ts";
import { withoutThoughts } from "./thoughts.ts";

/** `isBlocked`: the agent says that it cannot do the work, so asking it again would only invite an invention. */
export type Reading<T> = Result<T, { isBlocked?: true }>;

/** What a reply must look like. `read` is pure, since it is called again when a run is resumed. */
export interface ReplyForm<T> {
  /** Ends the prompt. A project's own prompt does not replace it. */
  instructions: string;
  schema?: Record<string, unknown> | undefined;
  read(reply: Reply): Reading<T>;
}

const REASON_LENGTH = 500;
const BLOCKED_GUIDE =
  'If you cannot do what is asked, as when you cannot read the work, reply {"blocked": "<why>"} instead. Otherwise leave `blocked` out, or null.';

/** How models fill the field when nothing blocks them. */
export const NOT_BLOCKED = /^(?:no|none|false|null|n\/a|-)$/i;

export const blockedReply = (why: string): Reading<never> => ({
  ...fail(oneLine(why, REASON_LENGTH) || "it gave no cause"),
  isBlocked: true,
});

/**
 * A reply in JSON. `check` names what else is wrong with one that fits the schema. One that `passes` the work must also
 * quote what it examined.
 */
export function jsonReply<T>(
  shape: z.ZodMiniType<T>,
  check?: (value: T) => string | undefined,
  passes?: (value: T) => boolean,
): ReplyForm<T> {
  const { $schema, ...own } = z.toJSONSchema(shape, { io: "input" });
  const properties = {
    ...own.properties,
    ...(passes && { examined: EXAMINED }),
    blocked: { type: ["string", "null"] },
  };
  const schema = { ...own, properties };
  const guides = [passes && EXAMINED_GUIDE, BLOCKED_GUIDE].filter(Boolean).join("\n");
  const parse = (json: unknown) =>
    shape.safeParse(correctValues(json, shape.safeParse(json).error?.issues ?? []));
  return {
    instructions: `${guides}\nReply with one JSON object. It must fit this JSON Schema:\n${JSON.stringify(schema)}`,
    schema,
    read({ json, others = [], unreadable, unexamined }) {
      if (json === undefined) return fail(unreadable ?? "it has no JSON object");
      const objects = [json, ...others];
      const why = objects
        .map((object) => Object(object).blocked)
        .find(
          (said) =>
            said === true || (typeof said === "string" && said.trim() && !NOT_BLOCKED.test(said.trim())),
        );
      if (why) return blockedReply(why === true ? "" : why);
      const parsed = objects.map(parse);
      const [fitting, another] = parsed.filter(({ success }) => success);
      if (another) return fail("it gives several different answers");
      if (!fitting?.success)
        return fail(`it does not fit the schema at ${listIssuePaths(parsed.at(-1)?.error?.issues ?? [])}`);
      const problem =
        check?.(fitting.data) ?? (passes?.(fitting.data) ? unexamined?.[parsed.indexOf(fitting)] : undefined);
      return problem ? fail(problem) : ok(fitting.data);
    },
  };
}

/** A reply in words, which may instead open with `BLOCKED:`. */
export function textReply(instructions: string): ReplyForm<string> {
  return {
    instructions: `${instructions} If you cannot do what is asked, begin your reply with "BLOCKED:" and say why.`,
    read({ text }) {
      const why = /^\W*BLOCKED\W*[:：]\**([\s\S]*)/.exec(withoutThoughts(text))?.[1];
      return why === undefined ? ok(text) : blockedReply(why);
    },
  };
}

function listIssuePaths(issues: readonly z.core.$ZodIssue[]): string {
  return issues
    .slice(0, 5)
    .map(({ path }) => path.join(".") || "the top")
    .join(", ");
}

export const hasNoMustFix = ({ findings }: { findings: readonly { severity: string }[] }): boolean =>
  findings.every(({ severity }) => severity !== "must-fix");
