import * as z from "zod/mini";
import { jsonObjectSchema } from "../entry.ts";

export const TRANSFER_PATH = "/api/transfer";

export const transferPreviewRequestSchema = z.object({ from: z.string(), to: z.string(), keys: z.array(z.string()) });
export type TransferPreviewRequest = z.infer<typeof transferPreviewRequestSchema>;

/** A source as the user saw it. */
const seenSchema = z.object({ source: z.string(), revision: z.string() });

export const transferRequestSchema = z.object({
  mode: z.enum(["copy", "move"]),
  from: seenSchema,
  to: seenSchema,
  servers: z.array(
    z.object({
      key: z.string(),
      /** Its key in the target, if that is another. */
      as: z.optional(z.string()),
      /** Without this, a taken key is refused. */
      replace: z.optional(z.boolean()),
      /** The previewed entry with the user's changes. Its masks stand for the secrets of `key`. */
      entry: z.optional(jsonObjectSchema),
    }),
  ),
});
export type TransferRequest = z.infer<typeof transferRequestSchema>;

export const transferResultSchema = z.object({
  /** A move wrote the target but could not remove the originals: the `Reason` why. */
  notRemoved: z.optional(jsonObjectSchema),
});
export type TransferResult = z.infer<typeof transferResultSchema>;

/** The refusal that only a transfer has: both sources are one map of one file, perhaps through a link. */
export const SAME_PLACE = "same-place";
