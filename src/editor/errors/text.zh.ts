import type { errorText } from "./text.ts";

export default {
  id: "errors",
  text: {
    failures: {
      unreachable: "无法连接后端。请确认它正在运行，然后重试。",
      timeout: "后端未及时响应。",
      unauthorized: "后端未接受你的密钥或登录状态，它可能已过期。",
      forbidden: "你无权在该后端上执行此操作。",
      "not-found": "后端找不到这个服务器或地址，它可能已被删除。",
      conflict: "名称已被占用，或设置刚被修改。请查看列表后重试。",
      invalid: "后端拒绝了这些设置。",
      "too-large": "内容超出了后端单次请求的上限。",
      "server-error": "后端发生内部错误。",
      "html-answer": "后端返回的是网页而不是设置，中间可能有代理或登录页。",
      "malformed-answer": "无法解析后端的响应。",
    },
    refusals: {
      "mask-as-value": "内容中含有代表隐藏值的掩码，请输入真实的值。",
      "hidden-value-moved": "隐藏的值无法移到新名称下，请重新输入。",
      "rename-hides-secret": "重命名此 MCP 服务器前，请先替换或清除已保存的凭据。",
      "reserved-name": "此后端保留了“mcpServers”这个名称。请换一个名称。",
      "authorization-twice": "身份验证和 Authorization 请求头只能二选一。",
      "confirm-destination": "已保存的凭据将被发往新的目标，请先确认。",
      "empty-value": "此后端无法保存空值。请填写或将其移除。",
      "looks-encrypted": "后端会把以 gAAAAA 开头的值误当作自己的密文并丢弃。",
      "retype-needed": "要完成此修改，后端需要你重新输入部分已保存的值。",
      "cannot-clear": "此后端无法单独清除身份验证中的某一项。请先设为“无”并保存，再重新添加。",
      "secrets-unavailable": "后端无法在本次测试中使用已保存的密钥。请重新输入后再测试，或直接保存。",
      "read-only": "这些设置是只读的。",
    },
    nameTaken: (key) => `MCP 服务器“${key}”已存在。`,
    outcomes: { "not-saved": "未保存任何内容。", unknown: "无法确认修改是否已保存。" },
    conflict: "其他人刚刚修改了此服务器，未保存任何内容。",
    unexpected: "发生了意外错误。",
  },
} satisfies typeof errorText;
