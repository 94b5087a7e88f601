import { count, dictionary } from "../i18n/dictionary.ts";

export const historyText = dictionary("history", {
  title: "History",
  subtitle: "The changes that this editor made to the file, newest first. Secrets are hidden.",
  empty: "No changes yet",
  added: (key: string) => `Added ${key}`,
  deleted: (key: string) => `Deleted ${key}`,
  renamed: (from: string, to: string) => `Renamed ${from} to ${to}`,
  edited: (key: string) => `Edited ${key}`,
  several: (amount: number) => `Changed ${count(amount, "server")}`,
  skill: (name: string) => `Switched the skill ${name}`,
  settings: "Changed settings",
  undo: "Undo",
  undoOf: (change: string) => `Undo: ${change}`,
  undone: "Undone",
  isUndo: "An undo",
  more: "Show older changes",
});
