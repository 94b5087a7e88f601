import * as z from "zod/mini";

export const PROBLEM_CODES = [
  "no-command",
  "no-url",
  /** `transport`, if it is a plain word. */
  "unknown-transport",
  /** `expected`: `string`, `number`, `boolean`, `list`, `map` or `object`. */
  "wrong-type",
  /** `field`, `suggestion`. */
  "misspelt-field",
  /** `name`; `whenUnset`: `kept`, `empty`, `fails` or `unknown`. */
  "unset-variable",
  /** A `$` in a hidden value starts what the client takes for an unset variable. */
  "dollar-in-secret",
  /** `written`, and `spelling` if any works here. */
  "unexpanded-syntax",
  /** `written`, `spelling`: the client expands only whole values, so the variable must hold the text around it too. */
  "partial-reference",
  "tracked-secret",
] as const;
export type ProblemCode = (typeof PROBLEM_CODES)[number];

const fixSchema = z.discriminatedUnion("kind", [
  /** In the text at the problem's path. */
  z.object({ kind: z.literal("replace-text"), from: z.string(), to: z.string() }),
  /** The last key of the problem's path; `to` is in the client's own spelling. */
  z.object({ kind: z.literal("rename-field"), to: z.string() }),
]);

export const problemSchema = z.object({
  code: z.enum(PROBLEM_CODES),
  severity: z.enum(["error", "warning"]),
  /** The place in the entry; empty for the entry as a whole. An item of a list has its index as the last key. */
  path: z.readonly(z.array(z.string())),
  params: z.record(z.string(), z.string()),
  line: z.optional(z.number()),
  column: z.optional(z.number()),
  fix: z.optional(fixSchema),
});

/** Something wrong with a config (FILE-15). It names places, fields and variables, and never holds a secret. */
export type Problem = z.infer<typeof problemSchema>;
