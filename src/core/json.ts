export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

/** The keys that lead to a value. Arrays are leaves: a patch replaces them whole. */
export type Path = readonly string[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads own keys only, because users name things `__proto__` and `constructor`. */
export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const key of path) value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

/** Plain assignment would take `__proto__` for the prototype. */
export function put(object: JsonObject, key: string, value: Json | undefined): void {
  if (key !== "__proto__") object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function entriesOf(value: Json | undefined): [string, Json][] {
  return isObject(value) ? Object.entries(value).filter((pair): pair is [string, Json] => pair[1] !== undefined) : [];
}

export function isEmpty(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : isObject(value) && entriesOf(value).length === 0;
}

export function isEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  for (const key in a) if (!isEqual(a[key], Object.hasOwn(b, key) ? b[key] : undefined)) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** Every value that is not an object, with its path. */
export function leavesOf(value: Json | undefined, path: Path = []): [Path, Json][] {
  if (isObject(value)) return entriesOf(value).flatMap(([key, child]) => leavesOf(child, [...path, key]));
  return value === undefined ? [] : [[path, value]];
}

/** A copy with each leaf replaced; a leaf mapped to `undefined` is left out. */
export function mapLeaves(
  root: JsonObject,
  replace: (value: Json, path: Path) => Json | undefined,
  path: Path = [],
): JsonObject {
  const mapped: JsonObject = {};
  for (const key of Object.keys(root)) {
    const value = root[key];
    if (value === undefined) continue;
    const replaced = isObject(value) ? mapLeaves(value, replace, [...path, key]) : replace(value, [...path, key]);
    if (replaced !== undefined) put(mapped, key, replaced);
  }
  return mapped;
}

export function omit<T extends JsonObject>(object: T, keys: readonly string[]): T {
  return Object.fromEntries(entriesOf(object).filter(([key]) => !keys.includes(key))) as T;
}

/** The object that holds `value` at `path` and nothing else. */
export function nest(path: Path, value: Json): Json {
  return path.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, i) => path[i] === key);
}

/** A path as a map key. */
export function pathId(path: Path): string {
  return JSON.stringify(path);
}
