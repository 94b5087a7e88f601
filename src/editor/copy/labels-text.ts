import { dictionary } from "../i18n/dictionary.ts";

export const copyLabels = dictionary("copy-labels", {
  copyTo: "Copy to…",
  moveTo: "Move to…",
  allAgents: "All agents",
});
