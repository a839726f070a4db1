// The arena as it is now: the scoreboard, each effect with its flame and sprays, and the devices.
import { button, fill, h } from "./kit.js";

const STATES = {
  idle: "Ready", calibration: "Calibration", ringmaster: "Between rounds", countdown: "Countdown", round: "Fight",
  tie_breaker: "Tie-breaker", round_over: "Round over", match_over: "Match over", practice: "Practice", paused: "Paused",
};
const SCENES = { "street-fire": "Choosing fighters", schafkopf: "Schafkopf", infection: "Infection" };

function fighter(side) {
  const [name, wins, life, energy] = [".name.grow", ".wins", ".fill", ".fill"].map(kind => h(kind));
  const element = h(`.fighter.${side}`, null, h(".row", null, name, wins), h(".bar.life", null, life), h(".bar.energy", null, energy));
  function update({ match, entrants }) {
    const me = match?.fighters[side];
    fill(name, me?.name ?? entrants[side].name, () => me?.name ?? entrants[side].name);
    fill(wins, [me?.wins, me?.block], () => (me?.block ? "BLOCK! " : "") + "★".repeat(me?.wins ?? 0));
    life.style.scale = `${me?.life ?? 0} 1`;
    energy.style.scale = `${me?.energy ?? 0} 1`;
  }
  return { element, update };
}

export function arena(app) {
  const fighters = ["p1", "p2"].map(fighter);
  const [clock, state, floor, tools, devices] = [".clock", ".state", ".floor", ".row.tools", ".devices"].map(kind => h(kind));
  const element = h(".arena.panel", null,
    h(".scoreboard", null, fighters[0].element, h(".centre", null, clock, state), fighters[1].element), floor, tools, devices);

  function use(effect) {
    const out = app.frame.rig?.out_of_service.includes(effect);
    app.send({ type: app.tool === "touch" ? "touch" : out ? "in_service" : "out_of_service", effect });
  }
  const row = (place, count) => count > 0 && h(".rail", null, h("small", null, place),
    h(`.effects.${count > 8 ? "many" : ""}`, null, Array.from({ length: count }, (_, index) => {
      const effect = `${place}/${index + 1}`;
      return button([h("i.flame"), h("i.spray.p1"), h("i.spray.p2"), h("span", null, index + 1)], () => use(effect), { "data-effect": effect, "aria-label": effect });
    })));

  function update(frame) {
    const { match, layout, fire, rig } = frame;
    for (const each of fighters) each.update(frame);
    const words = match ? `${STATES[match.state]}${match.round ? ` · ${match.round}` : ""}` : (SCENES[frame.game] ?? "Launcher");
    fill(clock, match?.clock ?? null, () => String(match?.clock ?? "–"));
    fill(state, words, () => words);
    fill(floor, layout, () => [row("left", layout.per_rail), row("right", layout.per_rail), row("ring", layout.ring)]);
    for (const each of floor.querySelectorAll("button")) {
      const { effect } = each.dataset;
      const flame = app.live ? [fire[effect] && "lit", ...(fire[effect] ?? []), rig?.burning.includes(effect) && "gas"] : [];
      const looks = [...flame, rig?.out_of_service.includes(effect) && "out"];
      const className = looks.filter(Boolean).join(" ");
      if (each.className !== className) each.className = className;
    }
    fill(tools, [app.tool, !rig], () => rig && [
      h("small", null, "A tap on an effect:"),
      Object.entries({ touch: "Lights it", service: "Takes it out, or back in" }).map(([tool, label]) =>
        button(label, () => (app.tool = tool), { "aria-pressed": app.tool === tool })),
    ]);
    fill(devices, frame.devices, () => frame.devices.length ? frame.devices.map(device) : h("small", null, "No gloves or headsets are connected."));
  }
  return { element, update };
}

function device({ who, part, battery, signal, lost }) {
  const charge = battery === null ? "" : `${Math.round(100 * battery)}%`;
  return h(`.device.${lost || (battery ?? 1) < 0.25 ? "bad" : ""}`, null,
    h("", null, `${who.replace("ringmaster", "RM").toUpperCase()} ${part}`),
    h("small", null, lost ? "lost" : [charge, signal !== null && `signal ${signal}`].filter(Boolean).join(" · ") || "connected"));
}
