import type { Entry } from "../entry.ts";
import { type Json, leavesOf, mapLeaves, type Path } from "../json.ts";

/** Every string of an entry with its place. An item of a list has its index as the last key. */
export function textsOf(entry: Entry): [Path, string][] {
  return leavesOf(entry).flatMap(([path, value]) => {
    const items: [Path, Json][] = Array.isArray(value)
      ? value.map((item, i) => [[...path, String(i)], item])
      : [[path, value]];
    return items.filter((item): item is [Path, string] => typeof item[1] === "string");
  });
}

/** A copy with each of those strings replaced. */
export function mapTexts(entry: Entry, replace: (text: string, path: Path) => string): Entry {
  const replaced = (value: Json, path: Path): Json => (typeof value === "string" ? replace(value, path) : value);
  return mapLeaves(entry, (value, path) =>
    Array.isArray(value) ? value.map((item, i) => replaced(item, [...path, String(i)])) : replaced(value, path),
  );
}
