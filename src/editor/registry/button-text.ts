import { dictionary } from "../i18n/dictionary.ts";

// Apart from text.ts, which would otherwise be part of the first load.
export const registryButtonText = dictionary("registry-button", { label: "Registry" });
