// Funfair's Infection gateway, for micro:bit and Calliope mini. Paste it into MakeCode's JavaScript view.
// It relays between the radio and USB, in lines at 115200 baud:
//
//   hello          is answered by "gateway 1"
//   tx HEX         broadcasts 1 to 19 bytes
//   rx HEX RSSI    is what the radio heard

const GROUP = 42
const LONGEST_PACKET = 19
const LONGEST_LINE = 160 // with room for padding

// A hundred boards say more than the line can carry. Since they mostly repeat themselves, a place for
// each is enough to hear them all. One buffer, made once, takes 2.7 KB of a V1's 16 KB.
const PLACES = 128
const CROWDED = 96
const PLACE_SIZE = 2 + LONGEST_PACKET // length, signal, bytes
const places = control.createBuffer(PLACES * PLACE_SIZE)
const marks: number[] = [] // one for each waiting packet, oldest first
let oldest = 0
let greeted = false

function placeOf(index: number): number {
    return ((oldest + index) % PLACES) * PLACE_SIZE
}

// The kind and part of the sender's serial. Searching for these is native code, where comparing is not.
function markOf(packet: Buffer): number {
    return packet.length < 4 ? packet[0] : (packet[0] << 16) | (packet[2] << 8) | packet[3]
}

function holds(place: number, packet: Buffer): boolean {
    if (places[place] != packet.length) return false
    for (let i = 0; i < packet.length; i++) {
        if (places[place + 2 + i] != packet[i]) return false
    }
    return true
}

// Only queues: the radio holds four packets, and would drop the rest while a line was being written.
function hear(packet: Buffer) {
    if (packet.length == 0 || packet.length > LONGEST_PACKET) return
    // Stock boards keep perfect time, so a hard limit would shut out the same ones again and again.
    if (marks.length >= Math.randomRange(CROWDED, PLACES)) return
    const mark = markOf(packet)
    // On a board, indexOf() ignores a starting index, so it can only find the first.
    for (let i = marks.indexOf(mark); i >= 0 && i < marks.length; i++) {
        if (marks[i] == mark && holds(placeOf(i), packet)) return
    }
    const place = placeOf(marks.length)
    places[place] = packet.length
    places.setNumber(NumberFormat.Int8LE, place + 1, radio.receivedPacket(RadioPacketProperty.SignalStrength))
    places.write(place + 2, packet)
    marks.push(mark)
}

function takeOldest(): string {
    const place = placeOf(0)
    oldest = (oldest + 1) % PLACES
    marks.shift()
    const hex = places.slice(place + 2, places[place]).toHex()
    return "rx " + hex + " " + places.getNumber(NumberFormat.Int8LE, place + 1) + "\n"
}

// The only writer, since a write that overlaps another is lost. writeLine() would pad each line to a
// multiple of 32 bytes, and forever() would rest 20 ms after it.
function keepWriting() {
    while (true) {
        if (greeted) {
            greeted = false
            serial.writeString("gateway 1\n")
        } else if (marks.length > 0) {
            serial.writeString(takeOldest())
        } else {
            basic.pause(1)
        }
    }
}

// Buffer.fromHex() throws on junk, which would stop the board.
function broadcast(hex: string) {
    if (hex.length == 0 || hex.length % 2 != 0 || hex.length > 2 * LONGEST_PACKET) return
    const packet = control.createBuffer(hex.length >> 1)
    for (let i = 0; i < hex.length; i++) {
        const digit = digitOf(hex.charCodeAt(i))
        if (digit < 0) return
        packet[i >> 1] = (packet[i >> 1] << 4) | digit
    }
    radio.sendBuffer(packet)
    basic.pause(4) // a burst would overrun the players' queues
}

function digitOf(code: number): number {
    if (code >= 48 && code <= 57) return code - 48 // 0 to 9
    const lower = code | 32
    return lower >= 97 && lower <= 102 ? lower - 87 : -1 // a to f
}

function obey(line: string) {
    if (line == "hello") greeted = true
    else if (line.substr(0, 3) == "tx ") broadcast(line.substr(3).trim())
}

// Polls, because readLine() waits for ever once junk with no line end has filled the buffer.
function keepReading() {
    let unread = ""
    while (true) {
        const end = unread.indexOf("\n")
        if (end >= 0) {
            obey(unread.substr(0, end).trim())
            unread = unread.substr(end + 1)
        } else {
            if (unread.length > LONGEST_LINE) unread = "?" // so that the rest of it is no command either
            const more = serial.readString()
            if (more.length > 0) unread += more
            else basic.pause(4)
        }
    }
}

// The sizes are single bytes, and the runtime adds one to each.
serial.setRxBufferSize(254)
serial.setTxBufferSize(64)
radio.setGroup(GROUP)
radio.setTransmitPower(7)
radio.onReceivedBuffer(hear)
control.inBackground(keepWriting)
control.inBackground(keepReading)
basic.showIcon(IconNames.Target, 0)
