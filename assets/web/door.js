// Logging in, registering, or coming as a guest.
import { button, h, recall, toast } from "./kit.js";
import { language, say } from "./words.js";

export async function ask(errand, body) {
  try {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${recall("token")}` };
    const response = await fetch(`/api/${errand}`, { method: "POST", headers, body: JSON.stringify(body) });
    const reply = await response.json();
    if (response.ok) return reply;
    toast(say(reply.message));
  } catch {
    toast(say("The server does not answer. Are you on its Wi-Fi?"));
  }
  return null;
}

export const field = (label, input) => h("label.stack.tight", null, h("small", null, label), input);
export const languageButton = app => button(language === "de" ? "English" : "Deutsch", app.switchLanguage);

export function door(app) {
  const name = h("input", { required: true, maxLength: 24, autocomplete: "username" });
  const password = h("input", { type: "password", maxLength: 200, autocomplete: "current-password" });
  const enter = async errand => {
    const reply = name.reportValidity() && (await ask(errand, { name: name.value, password: password.value }));
    if (reply) app.logIn(reply.token);
  };
  const scanned = location.hash === "#screen";
  const guest = button(say("Play at the big screen"), () => enter("guest"), { className: scanned ? "main" : "" });
  const submit = event => {
    event.preventDefault();
    enter(scanned && !password.value ? "guest" : "login");
  };
  const element = h(".page.stack", null,
    h("h1", null, "Schafkopf"),
    h(".fan", null, ["EO", "GO", "HU", "SA", "HK"].map(card => h("img", { src: `/cards/${card}.svg`, alt: "" }))),
    h("form.panel.stack", { onsubmit: submit },
      field(say("Name"), name),
      scanned && guest,
      field(say(scanned ? "Password, if you have one" : "Password"), password),
      h(".row.even", null, button(say("Register"), () => enter("register")), h(scanned ? "button" : "button.main", null, say("Log in"))),
      !scanned && guest),
    languageButton(app));
  return { element };
}
