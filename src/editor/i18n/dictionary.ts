import { createContext, useContext } from "react";

/** A feature's English text. It lives in that feature's `text.ts`, so that it loads with the feature. */
export interface Dictionary<Id extends string, Text> {
  id: Id;
  text: Text;
}

export function dictionary<const Id extends string, Text>(id: Id, text: Text): Dictionary<Id, Text> {
  return { id, text };
}

/** One language's text by dictionary id. English needs none. */
export type Translations = ReadonlyMap<string, unknown>;

export const TranslationsContext = createContext<Translations | undefined>(undefined);

export function useText<Text>({ id, text }: Dictionary<string, Text>): Text {
  // Each `text.zh.ts` is declared with the type of its English dictionary.
  return (useContext(TranslationsContext)?.get(id) as Text | undefined) ?? text;
}

/** By hand, because the first use of `Intl` would hold up the first list by some 20 ms. */
export function grouped(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(amount)} ${amount === 1 ? noun : plural}`;
}
