import { isObject, type Json, type Path } from "../../core/json.ts";
import { DocumentError } from "../document-error.ts";
import type { Reading } from "../document-reading.ts";
import { applySplices, lazy, positionsIn } from "../document-text.ts";
import { inspect } from "./inspect.ts";
import { rewriteJson } from "./rewrite.ts";
import { containersIn, memberOf, skipGap, skipValue } from "./scan.ts";

function parseStrict(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    // The engine's message quotes the text, and `inspect` names the cause better.
    return undefined;
  }
}

export function readJson(text: string): Reading {
  const inspection = lazy(() => inspect(text));
  const containers = containersIn(text);
  const rootStart = skipGap(text, 0);

  function parse(): Json | undefined {
    const isShallow = Number.isFinite(skipValue(text, rootStart));
    const strict = isShallow ? parseStrict(text) : undefined;
    return strict ?? parseStrict(applySplices(text, inspection().toStrict).trim() || "{}");
  }

  function offsetOf(path: Path): number {
    let found = { start: text[rootStart] === "{" ? rootStart : 0, valueStart: rootStart };
    for (const key of path) {
      const object = text[found.valueStart] === "{" ? containers(found.valueStart) : undefined;
      const member = object && memberOf(object, key);
      if (!member) break;
      found = member;
    }
    return found.start;
  }

  const value = parse();
  if (!isObject(value)) throw new DocumentError("root-not-object", positionsIn(text)(rootStart));
  return {
    value,
    notes: () => inspection().notes,
    offsetOf,
    rewrite: (intent) => rewriteJson(text, containers, value, intent),
  };
}
