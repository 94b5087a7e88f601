import { createContext, type ReactElement, type ReactNode, useContext, useEffect, useState } from "react";
import { type Translations, TranslationsContext } from "./dictionary.ts";

export const LOCALES = ["en", "zh-CN"] as const;
export type Locale = (typeof LOCALES)[number];

const LocaleContext = createContext<Locale>("en");

/** The first of the browser's languages that we speak. */
export function browserLocale(): Locale {
  return navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag))?.startsWith("zh") ? "zh-CN" : "en";
}

/** Shows nothing until the first language has loaded, and keeps the old one while another loads. */
export function LocaleProvider({ locale, children }: { locale: Locale; children: ReactNode }): ReactElement | null {
  const [shown, setShown] = useState<{ locale: Locale; translations?: Translations } | undefined>(
    locale === "en" ? { locale } : undefined,
  );
  useEffect(() => {
    let isCurrent = true;
    const loading =
      locale === "en" ? Promise.resolve(undefined) : import("./chinese.ts").then(({ chinese }) => chinese);
    loading.then(
      (translations) => isCurrent && setShown((old) => (old?.locale === locale ? old : { locale, translations })),
      () => isCurrent && setShown({ locale: "en" }),
    );
    return () => {
      isCurrent = false;
    };
  }, [locale]);

  if (!shown) return null;
  return (
    <LocaleContext.Provider value={shown.locale}>
      <TranslationsContext.Provider value={shown.translations}>{children}</TranslationsContext.Provider>
    </LocaleContext.Provider>
  );
}

export function useLocale(): Locale {
  return useContext(LocaleContext);
}
