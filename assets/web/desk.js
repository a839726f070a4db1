// The buttons that run the show. Each tab shows what makes sense now.
import { button, dialog, facts, fill, h } from "./kit.js";

const GAMES = { "street-fire": "Street Fire", infection: "Infection", schafkopf: "Schafkopf", launcher: "Launcher" };
const PLAYERS = { human: "Person", easy: "Computer, easy", normal: "Computer, normal", hard: "Computer, hard" };
const RESTING = [undefined, "idle", "match_over", "practice", "calibration"];

const select = (names, chosen, label, onchange) =>
  h("select", { onchange, "aria-label": label }, Object.entries(names).map(([value, name]) => h("option", { value, selected: value === chosen }, name)));

export function desk(app) {
  const tabs = h(".row.even.tabs"), page = h("fieldset.stack");
  const element = h(".desk.panel.stack", null, tabs, page);
  let tab = "Run", thrower = "p1";

  const order = (label, message, more) => button(label, () => app.send(message), more);
  // Something that ends what the crowd is watching asks first.
  const careful = (label, message, busy, more) => !busy ? order(label, message, more) : button(label, () => dialog(
    h("h2", null, "This ends what is being played"),
    h(".row.even", null, h("button.closes", null, "Go on playing"), h("button.closes.main", { onclick: () => app.send(message) }, label))), more);

  const TABS = {
    Run({ game, state, infection, busy }) {
      if (infection) {
        const idle = ["pairing", "over"].includes(infection.phase);
        return [
          h("", null, `${infection.boards} boards, ${infection.sick} sick, ${infection.dead} dead`),
          infection.phase === "pairing" && infection.obstacle && h(".bad", null, infection.obstacle),
          order(infection.phase === "over" ? "Next round" : "Start the outbreak", { type: "start" }, { className: "main", disabled: !idle }),
          careful("Stop early", { type: "end" }, true, { disabled: idle }),
        ];
      }
      if (game === "schafkopf") return h(".quiet", null, "The players run the card table themselves.");
      const resting = RESTING.includes(state);
      return [
        order(resting ? "Start a match" : "Next round", { type: "start" }, { className: "main", disabled: !resting && state !== "ringmaster" }),
        state === "paused" ? order("Resume", { type: "resume" }, { className: "main" }) : order("Pause", { type: "pause" }, { disabled: !state || state === "calibration" }),
        careful(state === "calibration" ? "End calibration" : "End match", { type: "end" }, busy, { disabled: !state }),
        careful("Practice", { type: "practice" }, busy),
        careful("Calibrate gloves", { type: "calibrate" }, busy),
      ];
    },
    Fighters({ entrants, busy, game }) {
      if (game && game !== "street-fire") return h(".quiet", null, "Open Street Fire first.");
      return [
        ["p1", "p2"].map(who => {
          const change = key => ({ target }) => app.send({ type: "fighter", who, entrant: { ...app.frame.entrants[who], [key]: target.value } });
          const { name, character, player } = entrants[who];
          return h(`.stack.entrant.${who}`, null,
            h("input", { value: name, maxLength: 24, "aria-label": `${who} name`, onchange: change("name") }),
            h(".row", null, select(facts.characters, character, `${who} character`, change("character")), select(PLAYERS, player, `${who} player`, change("player"))));
        }),
        busy && h("small", null, "Changes are for the next match."),
      ];
    },
    Moves({ state }) {
      const moves = thrower === "ringmaster" ? facts.acts : facts.moves, who = thrower === "p2" ? "p2" : "p1";
      return [
        h(".row.even", null, Object.entries({ p1: "P1", p2: "P2", ringmaster: "Ring" }).map(([each, label]) =>
          button(label, () => (thrower = each), { "aria-pressed": thrower === each }))),
        h(".moves", null, Object.entries(moves).map(([move, title]) => order(title, { type: "move", who, move }, { disabled: !state }))),
      ];
    },
    Games: ({ game, busy }) => Object.entries(GAMES).map(([name, title]) =>
      careful(title, { type: "game", game: name }, busy, { "aria-pressed": name === (game ?? "launcher") })),
  };

  function update({ game, scene, match, infection, entrants }) {
    const state = match?.state;
    const busy = !RESTING.includes(state) || scene === "card_table" || !["pairing", "over", undefined].includes(infection?.phase);
    const now = { game, state, infection, entrants, busy };
    page.disabled = !app.inControl;
    fill(tabs, tab, () => Object.keys(TABS).map(name => button(name, () => (tab = name), { "aria-pressed": name === tab })));
    const typing = tab === "Fighters" && page.querySelector(".entrant :focus");
    const about = tab === "Moves" ? !state : tab === "Run" ? { ...now, entrants: null } : { game, entrants, busy };
    if (!typing) fill(page, [tab, thrower, about], () => TABS[tab](now));
  }
  return { element, update };
}
