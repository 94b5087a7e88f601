import { isObject, type Json, type Path, startsWith } from "../core/json.ts";
import type { Problem } from "../core/problems/problem.ts";
import type { Dialect } from "../formats/dialect.ts";

/** Each field of our entry, with where it stands in this entry of the client's. */
function placesIn(base: Dialect, native: Json | undefined): [field: string, path: Path][] {
  const { fields, type } = { ...base, ...(isObject(native) && base.variant?.(native)) };
  return Object.entries({ ...fields, transport: type }).flatMap(([field, place]) =>
    place ? [[field, place.path]] : [],
  );
}

/** A place in our entry, in the client's spelling. */
export function nativePathOf([field, ...rest]: Path, dialect: Dialect, native: Json): Path {
  return [...(placesIn(dialect, native).find(([name]) => name === field)?.[1] ?? []), ...rest];
}

/** A problem whose path is in the client's spelling, with that path in ours. */
export function inEntryTerms(problem: Problem, dialect: Dialect, native: Json | undefined): Problem {
  const [field, place] = placesIn(dialect, native).find(([, path]) => startsWith(problem.path, path)) ?? ["extra", []];
  return { ...problem, path: [field, ...problem.path.slice(place.length)] };
}
