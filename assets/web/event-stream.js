// Stands in for a WebSocket where the browser refuses one. See "Without a WebSocket" in docs/reference/protocol.md.
const MOST_BYTES = 3500, MOST_WAITING = 60;

export class EventStream {
  readyState = WebSocket.CONNECTING;
  #source;
  #target = "";
  #waiting = [];
  #isPosting = false;

  constructor(path) {
    this.#source = new EventSource(path);
    this.#source.addEventListener("key", ({ data }) => {
      this.#target = `${path}?key=${data}`;
      this.readyState = WebSocket.OPEN;
      this.onopen?.();
    });
    this.#source.onmessage = event => this.onmessage?.(event);
    this.#source.onerror = () => this.close();
  }

  send(text) {
    if (this.#waiting.push(text) > MOST_WAITING) this.close();
    else this.#post();
  }

  close() {
    this.#source.close();
    this.readyState = WebSocket.CLOSED;
    this.onclose?.();
  }

  // One request at a time keeps the messages in order. Those that wait meanwhile go together.
  async #post() {
    if (this.#isPosting) return;
    this.#isPosting = true;
    while (this.#waiting.length && this.readyState === WebSocket.OPEN) {
      let body = this.#waiting.shift();
      while (this.#waiting.length && new Blob([body, this.#waiting[0]]).size < MOST_BYTES) body += `\n${this.#waiting.shift()}`;
      const response = await fetch(this.#target, { method: "POST", body }).catch(() => null);
      if (!response?.ok) this.close();
    }
    this.#isPosting = false;
  }
}
