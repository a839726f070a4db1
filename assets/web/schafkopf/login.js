// Logging in, registering, or coming as a guest.
import { field, languageButton, post } from "/account.js";
import { button, h } from "/kit.js";
import { say } from "/words.js";

export function login(app) {
  const name = h("input", { required: true, maxLength: 24, autocomplete: "username" });
  const password = h("input", { type: "password", maxLength: 200, autocomplete: "current-password" });
  const enter = async action => {
    const reply = name.reportValidity() && (await post(action, { name: name.value, password: password.value }));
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
