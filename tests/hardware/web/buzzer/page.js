import { joinAsGuest } from "/guest.js";

const send = joinAsGuest({ Score: ({ buzzes }) => (document.querySelector("main h1").textContent = buzzes) });
document.querySelector("main button").onclick = () => send({ type: "buzz" });
