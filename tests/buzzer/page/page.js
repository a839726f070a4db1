import { joinAsGuest } from "/guest.js";

const list = scores => Object.entries(scores).map(([name, points]) => `${name}: ${points}`).join(", ");
const send = joinAsGuest({ Scores: ({ scores }) => (document.querySelector("main p").textContent = list(scores)) });
document.querySelector("main button").onclick = () => send({ type: "buzz" });
