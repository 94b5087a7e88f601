import * as z from "zod/mini";
import { isObject } from "../../core/json.ts";
import {
  TRANSFER_PATH,
  type TransferPreviewRequest,
  type TransferRequest,
  type TransferResult,
  transferResultSchema,
} from "../../core/protocol/transfer.ts";
import type { Http } from "../http.ts";

/** What `keys` would become in the target, and the revision of the source that this holds for. */
export function previewTransfer<Copy extends { key: string }>(
  http: Http,
  body: TransferPreviewRequest,
  signal?: AbortSignal,
): Promise<{ revision: string; servers: Copy[] }> {
  const copySchema = z.custom<Copy>((value) => isObject(value) && typeof value.key === "string");
  const schema = z.object({ revision: z.string(), servers: z.array(copySchema) });
  return http.json({ method: "POST", path: `${TRANSFER_PATH}/preview`, body, signal }, schema);
}

export function sendTransfer(http: Http, body: TransferRequest): Promise<TransferResult> {
  return http.json({ method: "POST", path: TRANSFER_PATH, body }, transferResultSchema);
}
