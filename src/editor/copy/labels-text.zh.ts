import type { copyLabels } from "./labels-text.ts";

export default {
  id: "copy-labels",
  text: { copyTo: "复制到…", moveTo: "移动到…", allAgents: "所有智能体" },
} satisfies typeof copyLabels;
