import { entriesOf, isObject, type Json } from "../json.ts";
import { error, nonTextValues, type Problem } from "../problems/problem.ts";

const SWITCHES = ["enabled", "disabled"];

/**
 * OpenCode checks each file before it merges them, so an entry there is either whole or a bare switch.
 * Paths are in its own spelling.
 */
export function openCodeFaults(native: Json): Problem[] {
  const fields = entriesOf(native);
  if (!isObject(native) || (fields.length > 0 && fields.every(([name]) => SWITCHES.includes(name)))) return [];
  if (native.type === undefined) return [error("no-type", ["type"], { names: "local, remote" })];
  if (native.type === "remote") {
    return native.url === undefined ? [error("no-url", ["url"])] : nonTextValues(native, ["headers"]);
  }
  if (native.type !== "local") return [error("unknown-transport", ["type"])];
  if (native.command === undefined) return [error("no-command", ["command"])];
  if (!Array.isArray(native.command)) return [error("wrong-type", ["command"], { expected: "list" })];
  return nonTextValues(native, ["environment"]);
}

/** Of a faulty entry that has `enabled`, OpenCode silently keeps only that. */
export function asOpenCodeReads(native: Json): Json {
  const isReduced = isObject(native) && typeof native.enabled === "boolean" && openCodeFaults(native).length > 0;
  return isReduced ? { enabled: native.enabled } : native;
}
