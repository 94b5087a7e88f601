import { some } from "../copy/text.zh.ts";
import type { allAgentsText } from "./text.ts";

export default {
  id: "all-agents",
  text: {
    hint: "查看各智能体拥有哪些服务器。点击 + 复制，点击其他单元格打开。",
    plainHint: "查看各智能体拥有哪些服务器。点击单元格即可打开。",
    search: "按名称、命令或 URL 搜索",
    table: "各智能体的服务器",
    server: "服务器",
    files: "配置文件",
    empty: "还没有智能体配置服务器",
    summary: (total, selected) => `${total} 个服务器${selected > 0 ? `，已选 ${selected} 个` : ""}`,
    previous: "上一页",
    next: "下一页",
    page: (page, pages) => `第 ${page} 页，共 ${pages} 页`,
    selectAll: "选择全部服务器",
    select: (key) => `选择 ${key}`,
    states: {
      on: "启用",
      off: "停用",
      differs: "不一致",
      offDiffers: "停用，不一致",
      pending: "待批准",
      blocked: "已禁止",
      incomplete: "不完整",
    },
    absent: "无",
    unread: "未知",
    open: (state, key, source) => `${state}：${source} 中的 ${key}`,
    copy: (key, source) => `将 ${key} 复制到 ${source}`,
    copied: (key, source) => `已将“${key}”复制到 ${source}。`,
    gone: (key) => `“${key}”已不存在，未复制任何内容。`,
    bulk: {
      title: {
        on: (total) => `启用 ${total} 个服务器？`,
        off: (total) => `停用 ${total} 个服务器？`,
        delete: (total) => `删除 ${total} 个服务器？`,
      },
      body: {
        on: "将在下方勾选的配置来源中启用。",
        off: "将在下方勾选的配置来源中停用。",
        delete: "将从下方勾选的配置来源中删除，已保存的凭据也会一并删除。",
      },
      nothing: "它们在各处都已是该状态。",
      names: some,
      readOnly: (keys) => `无法在此编辑，保持不变：${some(keys)}`,
      noSwitch: (keys) => `该智能体没有停用开关，仍为启用：${some(keys)}`,
      confirm: { on: "启用", off: "停用", delete: "删除" },
      done: {
        on: (sources) => `已在 ${sources} 个配置来源中启用。`,
        off: (sources) => `已在 ${sources} 个配置来源中停用。`,
        delete: (sources) => `已从 ${sources} 个配置来源中删除。`,
      },
      partly: (done, total) => `${total} 个配置来源中有 ${done} 个已完成，以下失败：`,
    },
  },
} satisfies typeof allAgentsText;
