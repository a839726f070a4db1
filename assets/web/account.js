// The account API, and the controls that login forms share.
import { button, h, recall, toast } from "./kit.js";
import { language, say } from "./words.js";

// Returns the reply, or shows the refusal and returns null.
export async function post(action, body) {
  try {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${recall("token")}` };
    const response = await fetch(`/api/${action}`, { method: "POST", headers, body: JSON.stringify(body) });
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
