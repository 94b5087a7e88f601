import { isObject, type JsonObject, valueAt } from "../core/json.ts";
import type { SourceLayer } from "./layers.ts";

/** The inputs that stand beside the server maps of these layers, by id. */
export function declaredInputs(layers: readonly SourceLayer[]): Map<unknown, JsonObject> {
  const inputs = layers.flatMap(({ snapshot: { source, files, maps } }) => {
    const list = valueAt(files.get(source.file)?.document?.value, [...maps[0].path.slice(0, -1), "inputs"]);
    return Array.isArray(list) ? list.filter(isObject) : [];
  });
  return new Map(inputs.map((input) => [input.id, input]));
}
