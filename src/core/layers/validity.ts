import { entriesOf, isObject, type Json, type JsonObject, type Path, pathId } from "../json.ts";
import { effectiveAfter, effectiveServer, type Layer, type LayerWrite } from "./effective.ts";

/** Why a client would reject its whole config. The path is in the client's own spelling. */
export interface MergeFault {
  reason: "no-transport" | "missing-field" | "mixed-transports" | "unsupported-field" | "wrong-type";
  path: Path;
}

const fault = (reason: MergeFault["reason"], ...path: string[]): MergeFault => ({ reason, path });

const CODEX_LOCAL = ["args", "env", "env_vars", "cwd"];
const CODEX_REMOTE = ["url", "http_headers", "env_http_headers", "bearer_token_env_var"];

function codexFaults(entry: JsonObject): MergeFault[] {
  if (entry.command === undefined && entry.url === undefined) return [fault("no-transport")];
  const misplaced = entry.command === undefined ? CODEX_LOCAL : CODEX_REMOTE;
  return [
    ...misplaced.filter((field) => entry[field] !== undefined).map((field) => fault("mixed-transports", field)),
    ...(entry.bearer_token === undefined ? [] : [fault("unsupported-field", "bearer_token")]),
    ...nonStrings(entry, "env"),
  ];
}

function openCodeFaults(entry: JsonObject): MergeFault[] {
  // With `enabled`, OpenCode reads a faulty entry as a bare switch and drops the rest.
  if (typeof entry.enabled === "boolean") return [];
  if (entry.type !== "local" && entry.type !== "remote") return [fault("no-transport", "type")];
  const [target, map] = entry.type === "local" ? ["command", "environment"] : ["url", "headers"];
  if (entry[target] === undefined) return [fault("missing-field", target)];
  const fits = entry.type === "local" ? Array.isArray(entry.command) : typeof entry.url === "string";
  return fits ? nonStrings(entry, map) : [fault("wrong-type", target)];
}

function nonStrings(entry: JsonObject, map: string): MergeFault[] {
  return entriesOf(entry[map]).flatMap(([key, value]) =>
    typeof value === "string" ? [] : [fault("wrong-type", map, key)],
  );
}

const CHECKS = new Map([
  ["codex", codexFaults],
  ["opencode", openCodeFaults],
]);

/** What is wrong with an entry once its layers are merged, for the clients that check it only then. */
export function mergeFaults(clientId: string, merged: Json | undefined): MergeFault[] {
  const check = CHECKS.get(clientId);
  if (!check || merged === undefined) return [];
  return isObject(merged) ? check(merged) : [fault("wrong-type")];
}

/** The faults that a write would add, for which it is refused (FILE-10). Old ones do not block it. */
export function faultsAddedBy(clientId: string, layers: readonly Layer[], write: LayerWrite): MergeFault[] {
  const idOf = ({ reason, path }: MergeFault): string => pathId([reason, ...path]);
  const old = new Set(mergeFaults(clientId, effectiveServer(clientId, layers, write.key)?.merged).map(idOf));
  return mergeFaults(clientId, effectiveAfter(clientId, layers, write)?.merged).filter((each) => !old.has(idOf(each)));
}
