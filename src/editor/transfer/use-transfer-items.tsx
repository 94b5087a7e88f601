import { Upload } from "lucide-react";
import { lazy, useCallback } from "react";
import type { Server } from "../../core/catalog.ts";
import { useAsk } from "../controls/ask.tsx";
import type { MenuItem } from "../controls/menu.tsx";
import { useText } from "../i18n/dictionary.ts";
import { useFeature } from "../shell/options.ts";
import { transferEntryText } from "./entry-text.ts";

const ExportDialog = lazy(() => import("./export-dialog.tsx"));

/** The menu items that take these servers elsewhere. The function keeps its identity between renders. */
export function useTransferItems(): (servers: readonly Server[]) => MenuItem[] {
  const text = useText(transferEntryText);
  const canExport = useFeature("export");
  const ask = useAsk();
  return useCallback(
    (servers) => {
      const run = (): Promise<void> => ask((close) => <ExportDialog servers={servers} onClose={close} />);
      return canExport && servers.length > 0 ? [{ label: text.export(servers.length), icon: Upload, run }] : [];
    },
    [text, canExport, ask],
  );
}
