import { type ComponentType, type ReactElement, Suspense } from "react";
import { approvalsFeature } from "../approvals/feature.tsx";
import { copyFeature } from "../copy/feature.tsx";
import { insightsFeature } from "../insights/feature.tsx";
import type { Extensions } from "../shell/extensions.ts";
import type { SourceFeature } from "./source-feature.ts";

/** The list never changes, so its hooks are always called in the same order. */
export const FEATURES: readonly SourceFeature[] = [copyFeature, approvalsFeature, insightsFeature];

/** One component that renders what each feature has for a place. */
function combined<Props extends object>(
  pick: (feature: SourceFeature) => ComponentType<Props> | undefined,
): ComponentType<Props> {
  return (props): ReactElement[] =>
    FEATURES.map(pick).map((Part, index) => (
      // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes
      <Suspense key={index}>{Part && <Part {...props} />}</Suspense>
    ));
}

export const FeatureNotices = combined((feature) => feature.Notices);

export const EXTENSIONS: Extensions = {
  CardBadges: combined((feature) => feature.CardBadges),
  CardNotes: combined((feature) => feature.CardNotes),
  FormNotes: combined((feature) => feature.FormNotes),
  FieldNotes: combined((feature) => feature.FieldNotes),
  SecretActions: combined((feature) => feature.SecretActions),
  DeleteNotes: combined((feature) => feature.DeleteNotes),
  needsAttention: (server) => FEATURES.some((feature) => feature.needsAttention?.(server)),
};
