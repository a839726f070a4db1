// What the server says of itself and its games. See docs/reference/protocol.md.
export const facts = await (await fetch("/facts.json")).json();
