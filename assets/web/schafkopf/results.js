// The itemised bill and the score sheet.
import { button, dialog, h } from "/kit.js";
import { capital, money, say } from "/words.js";

export function grid(head, rows) {
  const cell = value => h(`td.name.${/^\+\d/.test(value) ? "good" : /^−\d/.test(value) ? "bad" : ""}`, null, value);
  return h("table", null, head && h("tr", null, head.map(title => h("th.name", null, title))), rows.map(row => h("tr", null, row.map(cell))));
}

function headline({ game, result: { winners } }, names) {
  const [first, second] = winners.map(place => names[place]);
  if (winners.length === 3) return say("{name} loses", { name: names.find((_, place) => !winners.includes(place)) });
  if (winners.length === 2) return say("{first} and {second} win", { first, second });
  return game.kind === "ramsch" ? `Durchmarsch: ${first}` : say("{name} wins", { name: first });
}

function count({ game, sides, result, tricks_won }, names) {
  if (game.kind === "sie") return [];
  if (game.kind === "ramsch") return names.map((name, place) => [name, result.points[place]]);
  const [label, each] = game.tout || game.kind === "bettel" ? ["Tricks", tricks_won] : ["Points", result.points];
  const of = side => each.reduce((sum, value, place) => sum + (sides[place] === side ? value : 0), 0);
  const named = result.winners.length === 2 ? sides[result.winners[0]] : true; // as in the headline
  return [[say(label), `${of(named)} : ${of(!named)}`]];
}

// What the bill's main button leads to, which changes when another player deals again.
export const wayOn = ({ game, table }) => say(game.result ? "Next deal" : game.turn === table.you ? "Your turn!" : "Play on");

// It stays until this player has read it, even when another has dealt again.
export function showResult(app, state, delay) {
  const names = app.table.players.map(player => player.name), { result } = state;
  const label = ({ item, times }) => (item === "laufende" || times > 1 ? `${times} ` : "") + say(capital(item));
  setTimeout(() => {
    if (!app.game) return;
    document.querySelector("dialog.result")?.close();
    dialog(
      h("h2.centred", null, headline(state, names)),
      h(".quiet.centred", null, state.game.title),
      grid(null, [
        ...count(state, names),
        ...result.sums.map(line => [label(line), money(line.cents)]),
        ...result.doublings.map(line => [label(line), `× ${line.factor}`]),
        [say("Value"), `= ${money(result.value)}`],
        ...(result.stock ? [["Stock", money(result.stock, true)]] : []),
      ]),
      grid(null, names.map((name, place) => [name, money(result.payout[place], true)])),
      h("button.closes.main", { onclick: () => app.send({ type: "next", step: state.step }) }, wayOn(app)),
      h(".row.even", null,
        button(say("Review"), () => app.send({ type: "review", step: state.step })),
        h("button.closes", null, say("Close"))),
    ).classList.add("result");
  }, delay);
}

export function showSheet({ sheet, table }, title = say("Score sheet")) {
  const line = (label, cents) => [label, ...cents.map(each => money(each, true))];
  const rows = sheet.rows.map(({ deal, game, payout }) => line(`${deal}. ${game?.title.split(":")[0] ?? "–"}`, payout));
  dialog(
    h("h2", null, title),
    grid(["", ...table.players.map(player => player.name)], [line(say("Total"), sheet.scores), ...rows.reverse()]),
    sheet.stock !== 0 && h(".quiet", null, `Stock ${money(sheet.stock)}`),
    h("button.closes", null, say("Close"))).classList.add("sheet");
}
