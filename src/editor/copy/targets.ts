import type { SourceItem } from "../sources/source-items.ts";

export function isWritable({ backend, file }: SourceItem): boolean {
  return !backend.capabilities.readOnly && !file?.problems.some(({ severity }) => severity === "error");
}

/** The sources that servers of `from` can be copied to. */
export function targetsFor(from: SourceItem, items: readonly SourceItem[]): SourceItem[] {
  return items.filter((item) => item.id !== from.id && isWritable(item));
}
