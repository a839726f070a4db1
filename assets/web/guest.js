// All that a simple game's page needs: it asks for a name, logs in as a guest, and stays connected.
import { field, post } from "./account.js";
import { h, ReconnectingSocket, recall, remember, toast } from "./kit.js";
import { say } from "./words.js";

// `handlers` has a function for each type of message that the page wants. Returns a function that sends one.
// The page's <main> is hidden until the guest has given a name.
export function joinAsGuest(handlers) {
  const name = h("input", { required: true, maxLength: 24, autocomplete: "nickname" });
  const form = h("form.page.middle.stack", { onsubmit: logIn },
    h("h1", null, say(document.title)), field(say("Name"), name), h("button.main", null, say("Join")));
  const offline = h("div", { id: "offline", hidden: true }, say("Connecting…"));
  document.body.append(form, offline, document.querySelector("#toast") ?? h("div", { id: "toast", role: "alert" }));

  const socket = new ReconnectingSocket({
    path: new URL("ws", location.href).pathname,
    token: () => recall("token"),
    patience: 9000,
    onState: connected => (offline.hidden = connected || !recall("token")),
    onMessage(message) {
      if (message.type === "Error") toast(say(message.message));
      if (message.type === "Error" && message.code === "unauthorised") setToken("");
      handlers[message.type]?.(message);
    },
  });

  function setToken(token) {
    remember("token", token);
    form.hidden = Boolean(token);
    document.querySelector("main").hidden = !token;
    if (token) socket.open();
    else socket.close();
  }

  async function logIn(event) {
    event.preventDefault();
    const reply = await post("guest", { name: name.value });
    if (reply) setToken(reply.token);
  }

  setToken(recall("token"));
  return message => socket.send(message);
}
