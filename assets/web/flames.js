// The stop, which every paired console has; and arming and the dead-man control, where the settings allow them.
import { button, dialog, fill, h } from "./kit.js";

const HOLD_MS = 100;
const STANDINGS = { disarmed: "Disarmed", armed: "Armed", live: "LIVE", stopped: "STOPPED" };

export function flames(app) {
  const standing = h(".standing"), switches = h(".row");
  const halt = () => app.send({ type: "stop" });
  const stop = button("STOP", halt, { className: "stop", onpointerdown: halt });
  const hold = button("Hold for fire", null, { className: "hold", oncontextmenu: event => event.preventDefault() });
  const element = h(".flames.row", null, hold, standing, switches, stop);

  let timer = null;
  function letGo() {
    if (timer === null) return;
    clearInterval(timer);
    timer = null;
    app.send({ type: "let_go" });
  }
  hold.onpointerdown = event => {
    letGo();
    if (hold.disabled) return;
    hold.releasePointerCapture?.(event.pointerId); // so that a finger which slides off lets go
    const press = Math.floor(Math.random() * 2 ** 48);
    const repeat = () => app.send({ type: "hold", id: null, press, frame: app.frame.frame });
    repeat();
    timer = setInterval(repeat, HOLD_MS);
  };
  hold.onpointerup = hold.onpointercancel = hold.onpointerleave = letGo;
  window.addEventListener("blur", letGo);
  document.addEventListener("visibilitychange", letGo);

  let question = null;
  function arm() {
    question?.close();
    question = dialog(
      h("h2", null, "Arm the flames?"),
      h("", null, "Look first: is everyone clear of the rails?"),
      h(".row.even", null, h("button.closes", null, "Not yet"),
        h("button.closes.main", { onclick: () => app.send({ type: "arm", frame: app.frame.frame }) }, "All clear: arm")));
  }

  function update({ rig }) {
    const armed = ["armed", "live"].includes(rig?.standing), off = { disabled: !app.inControl };
    if (rig?.standing !== "disarmed" || !app.inControl) question?.close(); // it was asked about another moment
    element.dataset.standing = rig?.unreached ? "stopped" : (rig?.standing ?? "");
    hold.hidden = !rig || !app.mayArm;
    hold.disabled = !armed || !app.inControl;
    stop.disabled = !rig;
    if (hold.disabled) letGo();
    fill(standing, [rig?.standing, rig?.cause, rig?.unreached], () => rig
      ? [h("h2", null, rig.unreached ? "SHUT THE GAS" : STANDINGS[rig.standing]), h("small", null, rig.cause || (app.mayArm ? "" : "Armed and held at the laptop."))]
      : h("small", null, "No flame rig is set up."));
    fill(switches, [rig?.standing === "stopped", armed, !rig, app.inControl], () => rig && (
      rig.standing === "stopped" ? button("Reset", () => app.send({ type: "reset" }), off)
      : armed ? button("Disarm", () => app.send({ type: "disarm" }), off)
      : app.mayArm && button("Arm…", arm, off)));
  }
  return { element, update };
}
