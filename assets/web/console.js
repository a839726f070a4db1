// The operator's console: pairing, who is in control, and the frame that the rest is drawn from.
import { arena } from "./arena.js";
import { desk } from "./desk.js";
import { flames } from "./flames.js";
import { button, fill, h, Line, recall, remember, toast } from "./kit.js";

const main = document.querySelector("main");
const app = { frame: null, control: {}, mayArm: false, connected: false, tool: "touch", send: message => line.send(message) };
const parts = [arena(app), desk(app), flames(app)];
const control = h(".control.row");
const board = h(".console", null, control, parts.map(part => part.element));

const line = new Line({
  path: "/console/ws",
  token: () => recall("console"),
  patience: 1500,
  onMessage: message => HEAR[message.type]?.(message),
  onState: connected => (app.connected = connected),
});

const HEAR = {
  Unpaired({ code, typed_code }) {
    const secret = h("input", { type: "password", "aria-label": "Console code" });
    const pair = event => (event.preventDefault(), app.send({ type: "pair", code: secret.value }));
    main.replaceChildren(h(".pairing.panel.stack", null,
      h("h1", null, "Pair this tablet"),
      h("", null, "On the laptop, choose Phones in the launcher, and type:"),
      h(".code", null, code),
      h(".quiet", null, "The big screen shows only dots. Then add this page to the home screen."),
      typed_code && h("form.row", { onsubmit: pair }, h("small", null, "Or the crew's code:"), secret, h("button", null, "Pair"))));
  },
  Paired: ({ token }) => remember("console", token),
  Welcome({ may_arm }) {
    app.mayArm = may_arm;
    main.replaceChildren(board);
  },
  Control: message => (app.control = message),
  Arena: frame => Object.assign(app, { frame, frameAt: performance.now() }),
  Error({ code, message, id }) {
    toast(message);
    if (code !== "too_many" || id !== null) return;
    line.close(); // two tabs would take turns at closing each other
    main.replaceChildren(h(".pairing.panel.stack", null, message, button("Connect again", () => line.open())));
  },
};

function draw() {
  requestAnimationFrame(draw);
  if (!app.frame || !board.isConnected) return;
  const { yours, taken } = app.control, live = app.connected && performance.now() - app.frameAt < 600;
  app.inControl = live && yours;
  board.classList.toggle("stale", !live);
  fill(control, [live, yours, taken], () => !live
    ? h(".bad", null, "No connection. This picture is old, and STOP will not arrive: use the hard-wired stop.")
    : yours ? h(".good", null, "You are in control")
    : [h(".grow", null, taken ? "Another console is in control. You can watch, and stop." : "Nobody is in control."),
       button("Take over", () => app.send({ type: "take_over" }), { className: "main" })]);
  for (const part of parts) part.update(app.frame);
}

// While one finger holds the dead-man control, a browser makes no click of another's tap.
document.addEventListener("pointerup", ({ isPrimary, target }) => isPrimary || target.closest("button:not(.hold)")?.click());

line.open();
draw();
