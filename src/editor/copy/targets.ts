import { hasError } from "../../core/problems/severity.ts";
import type { SourceItem } from "../sources/source-items.ts";

export function isWritable({ backend, file }: SourceItem): boolean {
  return !backend.capabilities.readOnly && !hasError(file?.problems);
}

/** The sources that servers of `from` can be copied to. */
export function targetsFor(from: SourceItem, items: readonly SourceItem[]): SourceItem[] {
  return items.filter((item) => item.id !== from.id && isWritable(item));
}
