import type { insightLabels } from "./labels-text.ts";

export default {
  id: "insight-labels",
  text: { effective: "实际生效", skills: "技能", problems: "问题" },
} satisfies typeof insightLabels;
