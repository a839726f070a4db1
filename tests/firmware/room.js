// A room of simulated boards. It answers each line of JSON with one, and its clock moves only when told to.
// Usage: node room.js ESBUILD
"use strict";
const { Board, Bytes, load } = require("./board.js");

const NEAR = -40, FAR = -70;
const esbuild = process.argv[2];
const settle = () => new Promise(setImmediate);

class Room {
  now = 0;
  boards = [];
  alarms = new Map();
  loss = 0;
  closeness = 0; // the chance that one player's packet reaches another from nearby
  recording = false;
  air = [];

  constructor(seed) {
    this.dice = Math.imul(seed + 1, 0x9e3779b1);
  }

  random() { // xorshift
    this.dice ^= this.dice << 13;
    this.dice ^= this.dice >>> 17;
    this.dice ^= this.dice << 5;
    return (this.dice >>> 0) / 2 ** 32;
  }

  at(time, action) {
    if (!this.alarms.has(time)) this.alarms.set(time, []);
    this.alarms.get(time).push(action);
  }

  broadcast(sender, packet) {
    if (this.recording) this.air.push([this.now, sender.serial, packet.toHex()]);
    const closeness = sender.power === 7 ? 0 : this.closeness; // a master stands apart
    for (const board of this.boards) {
      if (board === sender || this.random() < this.loss) continue;
      board.hear(packet, this.random() < closeness ? NEAR : FAR);
    }
  }

  async runUntil(time) {
    while (this.now < time) {
      const due = this.alarms.get(++this.now);
      this.alarms.delete(this.now);
      due?.forEach(action => action());
      let busy = false;
      for (const board of this.boards) {
        board.tick();
        busy ||= board.busy;
      }
      if (due || busy) await settle();
    }
  }
}

let room;
const programs = new Map();
const find = serial => room.boards.find(board => board.serial === serial);

const commands = {
  open({ seed }) {
    room = new Room(seed);
  },
  // Switching on a serial that is already there is that board's reset button.
  async switchOn({ path, serial }) {
    commands.switchOff({ serial });
    if (!programs.has(path)) programs.set(path, load(path, esbuild));
    room.boards.push(new Board(room, programs.get(path), serial));
    await settle();
  },
  switchOff({ serial }) {
    if (find(serial)) find(serial).on = false;
    room.boards = room.boards.filter(board => board.on);
  },
  set({ options }) {
    Object.assign(room, options);
  },
  async run({ until, serial, write }) {
    const board = find(serial);
    if (board) board.onTheWire += write;
    await room.runUntil(until);
    const written = board?.written ?? "";
    if (board) board.written = "";
    return written;
  },
  // Packets from no board, `gap` ms apart.
  play({ packets, signal, gap }) {
    packets.forEach((hex, index) => {
      const packet = Bytes.from(Buffer.from(hex, "hex"));
      room.at(room.now + 1 + index * gap, () => room.boards.forEach(board => board.hear(packet, signal)));
    });
  },
  async press({ serial, button }) {
    find(serial).buttons[button]();
    await settle();
  },
  look({ serial }) {
    const { peek, screen, dropped, points, power } = find(serial);
    return { ...peek(), screen, dropped, points, power };
  },
  air: () => room.air.splice(0),
};

(async () => {
  for await (const line of require("readline").createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    process.stdout.write(JSON.stringify((await commands[request.command](request)) ?? null) + "\n");
  }
})();
