import { findIntendedReferences, replaceReferences } from "../variables/references.ts";

/** The text with each reference that reads `from` respelt. `$TOKEN` is not a part of `$TOKEN_2`. */
export function respellIn(text: string, { from, to }: { from: string; to: string }): string {
  return replaceReferences(text, findIntendedReferences(text), ({ start, end }) =>
    text.slice(start, end) === from ? to : undefined,
  );
}
