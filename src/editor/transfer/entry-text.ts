import { count, dictionary } from "../i18n/dictionary.ts";

/** What shows before any of the dialogs has loaded. */
export const transferEntryText = dictionary("transfer-entry", {
  paste: "Paste",
  export: (amount: number) => (amount === 1 ? "Export…" : `Export ${count(amount, "server")}…`),
});
