export { PluginRemainsNote, VerdictBadge, VerdictNotes } from "./card-parts.tsx";
export { GateNotices } from "./notices.tsx";
