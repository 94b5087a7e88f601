import type { ChangeEvent } from "mcp-settings-editor";

const names = ({ added, updated, removed }: ChangeEvent): string[] => [...added, ...updated, ...removed];

const english = {
  title: "Example admin console",
  back: "Back to the demo",
  intro: "The panel is one React component. The console gives it a login, colours and rules, and hears what changed.",
  viewer: "Read-only role",
  dark: "Dark theme",
  expired: "Expired login",
  chinese: "简体中文",
  settings: "Try it",
  unsaved: "Unsaved changes",
  activity: "Activity",
  quiet: "Nothing yet. Switch or edit a server.",
  changed: (change: ChangeEvent) => `Changed ${names(change).join(", ")}`,
  failed: (code: string) => `Request failed: ${code}`,
};

const chinese: typeof english = {
  title: "管理控制台示例",
  back: "返回演示",
  intro: "这个面板就是一个 React 组件。控制台为它提供登录凭据、配色和规则，并接收变更通知。",
  viewer: "只读角色",
  dark: "深色主题",
  expired: "登录已过期",
  chinese: "简体中文",
  settings: "试一试",
  unsaved: "有未保存的更改",
  activity: "动态",
  quiet: "暂无动态。试着开关或编辑一个服务器。",
  changed: (change) => `已更改 ${names(change).join("、")}`,
  failed: (code) => `请求失败：${code}`,
};

export const TEXT = { en: english, "zh-CN": chinese };
