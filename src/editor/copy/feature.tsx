import { Table2 } from "lucide-react";
import { lazy } from "react";
import { useText } from "../i18n/dictionary.ts";
import type { SourceFeature } from "../sources/source-feature.ts";
import { copyLabels } from "./labels-text.ts";

const View = lazy(() => import("../all-agents/all-agents-view.tsx"));

export const copyFeature: SourceFeature = {
  useViews: () => [{ id: "all-agents", label: useText(copyLabels).allAgents, icon: Table2, View }],
};
