import type { Server } from "../../core/catalog.ts";
import type { MenuItem } from "../controls/menu.tsx";

const none = (): MenuItem[] => [];

/** The menu items that take these servers elsewhere. The function keeps its identity between renders. */
export function useTransferItems(): (servers: readonly Server[]) => MenuItem[] {
  return none;
}
