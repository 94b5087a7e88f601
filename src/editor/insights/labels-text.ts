import { dictionary } from "../i18n/dictionary.ts";

export const insightLabels = dictionary("insight-labels", {
  effective: "Effective",
  skills: "Skills",
  problems: "Problems",
});
