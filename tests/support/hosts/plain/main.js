import { agentServerBackend, mount } from "./mount.js";

window.editor = mount(document.getElementById("first"), { backend: agentServerBackend({ url: "/backend" }) });
