import * as z from "zod/mini";
import type { Json } from "../json.ts";
import { type GateError, lowestFirst, type ScopedContent, sourceOf } from "./scopes.ts";

const inputSchema = z.looseObject({
  id: z.string().check(z.minLength(1)),
  type: z.enum(["promptString", "pickString", "command"]),
});

/** GATE-4: per id, the highest valid input wins whole. Each file's content is its `inputs`. */
export function mergeInputs(files: readonly ScopedContent<Json | undefined>[]): {
  inputs: Json[];
  errors: GateError[];
} {
  const byId = new Map<string, Json>();
  const errors: GateError[] = [];
  for (const { content = [], ...file } of lowestFirst(files)) {
    if (!Array.isArray(content)) errors.push({ ...sourceOf(file), field: "inputs", reason: "wrong-type" });
    for (const [index, input] of (Array.isArray(content) ? content : []).entries()) {
      const { data } = inputSchema.safeParse(input);
      if (data) byId.set(data.id, input);
      else errors.push({ ...sourceOf(file), field: `inputs[${index}]`, reason: "invalid-entry" });
    }
  }
  return { inputs: [...byId.values()], errors };
}
