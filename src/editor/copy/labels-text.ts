import { dictionary } from "../i18n/dictionary.ts";

export const copyLabels = dictionary("copy-labels", { copyTo: "Copy to…", allAgents: "All agents" });
