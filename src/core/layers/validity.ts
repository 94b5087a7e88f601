import { isObject, type Json } from "../json.ts";
import { addedProblems, error, type Problem } from "../problems/problem.ts";
import { effectiveAfter, effectiveServer, type Layer, type LayerWrite } from "./effective.ts";

const CODEX_LOCAL = ["args", "env", "env_vars", "cwd"];
const CODEX_REMOTE = ["url", "http_headers", "env_http_headers", "bearer_token_env_var"];

/**
 * What is wrong with an entry once its layers are merged. Only Codex checks it that late, and then rejects
 * its whole config. Paths are in its own spelling.
 */
export function mergeFaults(clientId: string, merged: Json | undefined): Problem[] {
  if (clientId !== "codex" || !isObject(merged)) return [];
  if (merged.command === undefined && merged.url === undefined) return [error("no-command", ["command"])];
  const [target, misplaced] = merged.command === undefined ? ["url", CODEX_LOCAL] : ["command", CODEX_REMOTE];
  const among = (fields: string[]): string[] => fields.filter((field) => merged[field] !== undefined);
  return [
    ...among(misplaced).map((field) => error("mixed-transports", [field], { field, target })),
    ...among(["bearer_token"]).map((field) => error("rejected-field", [field], { field, instead: `${field}_env_var` })),
  ];
}

/** The faults that a write would add, for which it is refused (FILE-10). */
export function faultsAddedBy(clientId: string, layers: readonly Layer[], write: LayerWrite): Problem[] {
  return addedProblems(
    mergeFaults(clientId, effectiveServer(clientId, layers, write.key)?.merged),
    mergeFaults(clientId, effectiveAfter(clientId, layers, write)?.merged),
  );
}
