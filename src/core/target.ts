import { type Entry, isLocal } from "./entry.ts";
import { SECRET_REFERENCE } from "./secrets.ts";

/** What a server runs or connects to, as one line for people to read. */
export function targetOf(entry: Entry): string {
  const { command, args = [], url = "" } = entry;
  const words = command === undefined ? [] : [command, ...args];
  const line = isLocal(entry) ? words.map((word) => (/^\S+$/.test(word) ? word : `"${word}"`)).join(" ") : url;
  return line.replace(SECRET_REFERENCE, "••••••");
}
