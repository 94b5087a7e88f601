import type { ReactElement } from "react";
import type { Backend } from "../../backends/backend.ts";
import { useText } from "../i18n/dictionary.ts";
import { SourceView } from "../list/source-view.tsx";
import { listText } from "../list/text.ts";
import { type NavigationProps, NavigationProvider } from "./navigation.tsx";

export interface BackendViewsProps extends NavigationProps {
  backends: readonly Backend[];
  /** Offered on a first run that finds no files. */
  onConnect?(): void;
}

/** The editor proper: one plain backend fills it, and anything more gets the sidebar of sources. */
export function BackendViews({ backends, ...navigation }: BackendViewsProps): ReactElement {
  const { title } = useText(listText);
  const [first] = backends;
  return (
    <NavigationProvider {...navigation}>
      {first && <SourceView backend={first} title={title} subtitle={first.label} />}
    </NavigationProvider>
  );
}
