import { type ComponentType, createContext, type ReactNode, useContext } from "react";
import type { Server } from "../../core/catalog.ts";
import type { FieldName } from "../form/field-of.ts";

/**
 * What a source in a config file adds to the list and the form. It arrives through context,
 * so that a page on any other backend never loads that code. Keep its identity stable: cards read it.
 */
export interface Extensions {
  /** Beside the name on a card. */
  CardBadges?: ComponentType<{ server: Server }>;
  /** Lines at the foot of a card. */
  CardNotes?: ComponentType<{ server: Server }>;
  needsAttention?(server: Server): boolean;
  /** At the top of the form of a stored server. */
  FormNotes?: ComponentType<{ server: Server }>;
  /** Below a field of the form, inside its react-hook-form context. */
  FieldNotes?: ComponentType<{ name: FieldName }>;
  /** Beside Replace and Clear on a stored secret. */
  SecretActions?: ComponentType<{ name: FieldName }>;
  /** In the confirmation of a delete. */
  DeleteNotes?: ComponentType<{ server: Server }>;
}

export const ExtensionsContext = createContext<Extensions>({});

export function useExtensions(): Extensions {
  return useContext(ExtensionsContext);
}

/** The parts of a source's page that differ with where it lives. */
export interface SourceParts {
  title: string;
  subtitle?: ReactNode;
  /** Buttons before the usual ones. */
  actions?: ReactNode;
  /** Between the heading and the list. */
  notices?: ReactNode;
  /** Views beside the servers. */
  tabs?: readonly { id: string; label: string; content: ReactNode }[];
}
