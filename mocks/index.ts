export { type AgentServerMockOptions, createAgentServerMock } from "./openhands/agent-server.ts";
export { type CloudMockOptions, createCloudMock } from "./openhands/cloud.ts";
export type { OpenHandsMock } from "./openhands/service.ts";
