import type { LucideIcon } from "lucide-react";
import { type ComponentType, createContext, useContext } from "react";
import type { Backend } from "../../backends/backend.ts";
import type { SourceSummary } from "../../core/protocol/sources.ts";
import { useBackend } from "../provider.tsx";
import type { Extensions, SourceParts } from "../shell/extensions.ts";
import type { SourceItem } from "./source-items.ts";

/** A page across sources, with its entry at the top of the sidebar. */
export interface SourcesView {
  /** What a `Selection` calls it. */
  id: string;
  label: string;
  icon: LucideIcon;
  count?: number;
  View: ComponentType;
}

/** What one feature adds to the pages of config files. Its heavy parts are lazy. */
export interface SourceFeature extends Extensions {
  /** Between a source's heading and its list. */
  Notices?: ComponentType;
  useTabs?(file: SourceSummary): SourceParts["tabs"];
  useViews?(items: readonly SourceItem[]): SourcesView[];
}

/** Without what changes on every save, because each card reads it. */
export type SourceFile = Omit<SourceSummary, "revision" | "count">;

export const SourceFileContext = createContext<SourceFile | undefined>(undefined);

/** The config file whose page this is. */
export function useSourceFile(): SourceFile {
  const file = useContext(SourceFileContext);
  if (!file) throw new Error("This part belongs on the page of a config file.");
  return file;
}

/** The extensions of the workspace server, for the config file whose page this is. */
export function useWorkspace(): NonNullable<Backend["workspace"]> {
  const { workspace } = useBackend();
  if (!workspace) throw new Error("This part needs a workspace backend.");
  return workspace;
}
