import { TriangleAlert } from "lucide-react";
import { lazy, type ReactNode } from "react";
import type { Server } from "../../core/catalog.ts";
import { useText } from "../i18n/dictionary.ts";
import type { SourceFeature } from "../sources/source-feature.ts";
import { insightLabels } from "./labels-text.ts";
import { useCardMarks, useMarks } from "./marks.ts";

const CardMarks = lazy(() => import("./card-marks.tsx"));
const EffectiveTab = lazy(() => import("./effective-tab.tsx"));
const SkillsTab = lazy(() => import("../skills/skills-tab.tsx"));
const ProblemsView = lazy(() => import("./problems-view.tsx"));

/** What will really load: layers, variables, skills and problems. */
export const insightsFeature: SourceFeature = {
  CardNotes({ server }: { server: Server }): ReactNode {
    const marks = useCardMarks(server.key);
    return marks && <CardMarks server={server} marks={marks} />;
  },
  needsAttention: ({ facts }) => Boolean(facts?.problems.length),
  FormNotes: lazy(() => import("./form-notes.tsx")),
  FieldNotes: lazy(() => import("./field-notes.tsx")),
  SecretActions: lazy(() => import("./variable-instead.tsx")),
  DeleteNotes: lazy(() => import("./delete-notes.tsx")),
  useTabs({ layered, hasSkills }) {
    const { effective, skills } = useText(insightLabels);
    return [
      ...(layered ? [{ id: "effective", label: effective, content: <EffectiveTab /> }] : []),
      ...(hasSkills ? [{ id: "skills", label: skills, content: <SkillsTab /> }] : []),
    ];
  },
  useViews(items) {
    const label = useText(insightLabels).problems;
    const count = useMarks(items).data?.problems.length;
    return items.some(({ file }) => file)
      ? [{ id: "problems", label, icon: TriangleAlert, count, View: ProblemsView }]
      : [];
  },
};
