import type { Dictionary, Translations } from "./dictionary.ts";

const dictionaries = import.meta.glob<Dictionary<string, unknown>>("../../**/*text.zh.ts", {
  eager: true,
  import: "default",
});

export const chinese: Translations = new Map(Object.values(dictionaries).map(({ id, text }) => [id, text]));
