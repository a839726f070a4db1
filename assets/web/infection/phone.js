// Infection on a guest's phone: the runner's board, the way to steer it, and what the class is asked.
import { button, facts, fill, h } from "/kit.js";
import { ask, buzz, connectAsGuest } from "/party.js";
import { say } from "/words.js";
import { steering } from "./stick.js";

let seen = {}, name = ""; // the latest message of each type
let traced = {}; // the letters that were tapped for a stock board
const board = h("header.row.board"), score = h("span.figure"), message = h("section.stack");
const sign = h("h1", null, say("Infection")), dot = h("i.me");
const map = h("button.map", { type: "button", "data-instant": "", "aria-label": say("Find me"), onclick: findMe },
  facts.yard.map(obstacle), dot, h("span", null, say("Find me")));

const socket = connectAsGuest("/infection/ws", heard => {
  if (heard.type === "Runner" && seen.Runner && heard.face !== seen.Runner.face && heard.face !== "healthy") buzz([300, 100, 300]);
  if (heard.type === "Welcome" || heard.type === "Left") seen = { Round: heard.type === "Left" && seen.Round };
  else if (heard.type === "Party") name = heard.name;
  else if (heard.type === "Gone") delete seen[heard.of];
  else seen[heard.type] = heard;
  const isAnswer = traced.id !== undefined && heard.id === traced.id;
  if (isAnswer && heard.type === "Ack") traced = { ...traced, done: true };
  else if (isAnswer || !seen.Round?.letters) traced = {};
  if (heard.type === "Welcome") stick.repeat();
  if (heard.type !== "Ack" || isAnswer) update();
});
const stick = steering(sent => socket.stream(sent));
const main = h("main.infection.stack", null, sign, board, map, stick.element, message);
document.body.prepend(main);

function obstacle([left, top, width, height]) {
  const element = h("i");
  Object.assign(element.style, { left: `${left}%`, top: `${top}%`, width: `${width}%`, height: `${height}%` });
  return element;
}

function findMe() {
  socket.stream({ type: "find_me" });
  dot.animate({ scale: [3, 1] }, 500);
}

function update() {
  const { Round: round, Runner: runner, Voted: voted, Predicted: predicted } = seen;
  const isRunning = Boolean(runner) && ["running", "paused"].includes(round?.stage);
  main.classList.toggle("running", isRunning);
  main.style.setProperty("--shirt", runner?.shirt ?? "var(--gold)");
  map.hidden = stick.element.hidden = !isRunning;
  if (!isRunning) stick.letGo();
  board.hidden = !runner || round?.stage === "vote" || Boolean(round?.predict);
  sign.hidden = isRunning;
  if (runner) {
    fill(board, [name, { ...runner, at: 0, score: 0 }, round?.stage], () => boardOf(runner, round));
    score.textContent = say("Points: {points}", { points: runner.score });
    Object.assign(dot.style, { left: `${runner.at[0]}%`, top: `${runner.at[1]}%` });
  }
  fill(message, [round, Boolean(runner), voted, predicted, traced], () => {
    if (round?.predict) return predicting(round.predict, predicted?.count);
    return round?.letters ? tracing(round.letters) : round && !isRunning && wordsFor(round, runner, voted?.letter);
  });
}

function boardOf({ number, face, lights, mask, vaccine, recovered, quarantined, positive }, round) {
  const lamps = lights.flatMap(row => [16, 8, 4, 2, 1].map(bit => h(`i.${row & bit ? "on" : ""}`)));
  const feeling = { healthy: say("You feel fine"), incubating: say("You carry it"), sick: say("You are sick"), dead: say("You are a ghost"), recovered: say("You have recovered, and are immune") }[recovered ? "recovered" : face];
  const test = positive !== null && say(positive ? "Your test was positive" : "Your test was negative");
  const kit = [quarantined && say("Quarantine"), test, mask && say("Mask"), vaccine && say("Vaccine")].filter(Boolean).join(" · ");
  return [
    h(`.lights.${recovered ? "recovered" : face}`, { role: "img", "aria-label": feeling }, lamps),
    h(".stack.tight.grow", null, h("h2.name", null, name), h("span", null, round?.stage === "paused" ? say("Paused") : feeling), kit && h("small", null, kit), score),
    h("span.number.figure", null, String(number)),
  ];
}

function question(words, choices, isAnswered) {
  const note = h(`p.centred.good.${isAnswered ? "" : "unseen"}`, null, say("It counts. You can still change it."));
  return h(".panel.stack", null, h("h2.centred", null, words), choices, note);
}

function predicting(most, predicted) {
  const choice = (_, index) =>
    button(String(index + 1), () => ask(socket, { type: "predict", count: index + 1 }), { "aria-pressed": index + 1 === predicted });
  return question(say("How many of {count} will catch it?", { count: most }), h(".keys", null, Array.from({ length: most }, choice)), predicted);
}

function tracing(letters) {
  const { own, shown, done } = traced;
  const go = next => { traced = next; update(); };
  if (done) return [h("h2.centred.good", null, say("{own} caught it from {shown}.", { own, shown })), button(say("Enter another board"), () => go({}))];
  const send = letter => go({ own, shown: letter, id: ask(socket, { type: "trace", letter: own, shown: letter }) });
  return h(".panel.stack", null,
    h("h2.centred", null, own ? say("{own}: which letter follows INFECTED BY on your board?", { own }) : say("Which letter is your board?")),
    h(".keys", null, letters.map(letter => button(letter, () => own ? send(letter) : go({ own: letter })))),
    own && button(say("Back"), () => go({})));
}

function wordsFor({ stage, playground, suspects, open, zero }, runner, voted) {
  const line = words => h("p.centred", null, words);
  if (stage === "vote") {
    const choice = ({ letter, name: label }) =>
      button(label, () => ask(socket, { type: "vote", letter }), { className: "whole", "aria-pressed": letter === voted, disabled: !open });
    return question(say("Who was patient zero?"), h(".suspects", null, suspects.map(choice)), open && voted);
  }
  if (stage === "revealed") {
    const verdict = voted && (voted === zero.letter ? h("h2.centred.good", null, say("You guessed it!")) : line(say("You guessed wrong.")));
    return h(".panel.stack", null, line(say("Patient zero was…")), h("h1.whole", null, zero.name), verdict);
  }
  if (stage === "debrief") return line(say("Watch the big screen."));
  if (!playground) return line(say("This round is played with real boards. You can vote on patient zero at its end."));
  if (!runner) return line(say("No runner is free just now. You can vote on patient zero at the end of the round."));
  return h(".panel.stack", null,
    h("h2", null, say("You have a runner")),
    h("p", null, say("It wears your colour, with your name or number above it.")),
    h("p", null, say("Drag anywhere to run. Coming close to others scores points, but one of you is infected, and looks well.")),
    h("small", null, say("The round starts at the big screen.")));
}
