import { type ComponentType, lazy } from "react";
import { useText } from "../i18n/dictionary.ts";
import { type SourceFeature, useSourceFile } from "../sources/source-feature.ts";
import { sourcesText } from "../sources/text.ts";

const PluginsTab = lazy(() => import("./plugins-tab.tsx"));

/** A part that is neither loaded nor shown for a source without a gate. */
function gated<Props extends object>(
  pick: (parts: typeof import("./parts.ts")) => ComponentType<Props>,
): ComponentType<Props> {
  const Part: ComponentType<Props> = lazy(async () => ({ default: pick(await import("./parts.ts")) }));
  return (props) => useSourceFile().gate && <Part {...props} />;
}

export const approvalsFeature: SourceFeature = {
  Notices: gated((parts) => parts.GateNotices),
  CardBadges: gated((parts) => parts.VerdictBadge),
  CardNotes: gated((parts) => parts.VerdictNotes),
  DeleteNotes: gated((parts) => parts.PluginRemainsNote),
  useTabs({ gate }) {
    const label = useText(sourcesText).plugins;
    return gate?.plugins ? [{ id: "plugins", label, content: <PluginsTab /> }] : [];
  },
};
