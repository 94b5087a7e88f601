import type { transferEntryText } from "./entry-text.ts";

export default {
  id: "transfer-entry",
  text: {
    paste: "粘贴",
    export: (amount) => (amount === 1 ? "导出…" : `导出 ${amount} 个服务器…`),
  },
} satisfies typeof transferEntryText;
