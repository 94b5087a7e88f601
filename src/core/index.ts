export { resolveBundleId } from "./approvals/bundle-id.ts";
export { type ApprovalInput, type Approvals, evaluateApprovals } from "./approvals/evaluate.ts";
export type { Auth, Entry, MapPatch, ServerPatch, Transport } from "./entry.ts";
export type { Json, JsonObject, Path } from "./json.ts";
export { applyMergePatch } from "./merge-patch.ts";
export { Refusal, type RefusalCode } from "./refusal.ts";
export { buildRenamePatch } from "./rename-patch.ts";
export { REDACTED } from "./secrets.ts";
export { buildServerPatch } from "./server-patch.ts";
