// The phone's page: what the server has said, and which view follows from it.
import { login } from "./login.js";
import { cardTable } from "./table.js";
import { h, ReconnectingSocket, recall, remember, toast } from "/kit.js";
import { lobby, showStatistics } from "./lobby.js";
import { continueLabel, eveningTitle, showEvenings, showResult, showSheet } from "./results.js";
import { showReview } from "./review.js";
import { waitingRoom } from "./waiting.js";
import { language, say, switchLanguage } from "/words.js";

const main = document.querySelector("main");
const offline = h("div", { id: "offline", hidden: true });
document.body.append(offline);

const app = {
  me: null, lobby: null, table: null, online: [], game: null, sheet: null, hint: null,
  send: message => line.send(message),
  logIn(token) {
    remember("token", token);
    line.open();
  },
  logOut() {
    remember("token", "");
    line.close();
    document.querySelector("dialog")?.close();
    Object.assign(app, { me: null, table: null, game: null, sheet: null });
    render();
  },
  switchLanguage() {
    switchLanguage();
    render();
  },
};

const line = new ReconnectingSocket({
  path: "/ws",
  token: () => recall("token"),
  patience: 9000,
  onMessage(message) {
    HANDLERS[message.type]?.(message);
    render();
  },
  onState(connected) {
    offline.hidden = connected || !recall("token");
    offline.textContent = say("Connecting…");
  },
});

// The link that was scanned or sent: #screen, or #join=INVITATION.
function followLink() {
  const link = location.hash.slice(1);
  if (!app.me || !link) return;
  history.replaceState(null, "", location.pathname);
  if (link === "screen") app.send({ type: "join", table: link });
  else if (link.startsWith("join=")) app.send({ type: "join", invitation: link.slice(5) });
}

const HANDLERS = {
  Welcome(me) {
    app.me = me;
    if (!me.table) app.table = app.game = app.sheet = null;
    if (app.sheet) app.sheet.outdated = true; // deals may have been played while this phone was offline
    app.send({ type: "tables" });
    followLink();
  },
  Lobby: message => (app.lobby = message),
  TableInfo(table) {
    if (!table.started && app.sheet?.rows.length) {
      for (const open of document.querySelectorAll("dialog")) open.close();
      if (app.sheet.outdated) app.send({ type: "evening" });
      else showSheet(app.sheet, say("That was the evening"));
    }
    app.table = table;
    if (!table.started) app.game = app.sheet = null;
  },
  ConnectionState: ({ online }) => (app.online = online),
  GameState(game) {
    const before = app.game;
    app.game = game;
    if (game.turn === app.table.you && before?.turn !== game.turn) navigator.vibrate?.(60);
    const goOn = document.querySelector("dialog.result .main");
    if (goOn && !game.result) goOn.textContent = continueLabel(app);
    if (game.result && game.game && before?.step !== game.step) showResult(app, game, before ? 1400 : 0);
  },
  ScoreSheet: sheet => (app.sheet = sheet),
  Evenings: ({ evenings }) => showEvenings(app, evenings),
  Evening: sheet => showSheet(sheet, eveningTitle(sheet.evening)),
  Hint: hint => (app.hint = hint),
  Review: review => showReview(app, review),
  Statistics: showStatistics,
  Left({ removed }) {
    app.table = app.game = app.sheet = null;
    document.querySelector("dialog")?.close();
    if (removed) toast(say("You were removed from this table."));
    app.send({ type: "tables" });
  },
  Error({ code, message }) {
    if (code === "unauthorised") app.logOut();
    if (code !== "stale") toast(say(message));
  },
};

let shown = {};
function render() {
  const view = !recall("token") ? login : !app.me ? null : !app.table ? lobby : app.game ? cardTable : waitingRoom;
  if (view !== shown.view || language !== shown.language) {
    shown = { view, language, ...view?.(app) };
    main.replaceChildren(...(shown.element ? [shown.element] : []));
    window.scrollTo(0, 0);
  }
  shown.update?.();
}

window.addEventListener("hashchange", followLink);
if (recall("token")) line.open();
render();
