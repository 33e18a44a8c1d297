// The connection to the device. What is sent is kept until it is acknowledged, so a cut loses nothing.

const ENDINGS = { 4000: "elsewhere", 4001: "unpaired", 4002: "ended" };
const RETRY_MS = 500;
const QUIET_MS = 3000; // The device speaks every second.
const DEAD_MS = 12000;
const MOST_KEPT = 1100;

export class Link {
  #load = crypto.randomUUID();
  #socket;
  #kept = [];
  #count = 0;
  #heardAt = performance.now();
  #triedAt = 0;
  #timer;
  #hooks;

  // `hooks` has `news(changes)`, `quiet(milliseconds)` and `end(why)`.
  constructor(hooks) {
    this.#hooks = hooks;
    this.#connect();
    this.#timer = setInterval(() => this.#watch(), RETRY_MS);
  }

  get isFull() {
    return this.#kept.length >= MOST_KEPT;
  }

  send(type, details) {
    const text = JSON.stringify({ type, number: ++this.#count, ...details });
    this.#kept.push({ number: this.#count, text });
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  #connect() {
    const address = new URL(`socket?load=${this.#load}`, location.href.replace(/^http/, "ws"));
    const socket = (this.#socket = new WebSocket(address));
    this.#triedAt = performance.now();
    socket.onopen = () => this.#kept.forEach(({ text }) => socket.send(text));
    socket.onmessage = ({ data }) => {
      const { received, ...changes } = JSON.parse(data);
      this.#heardAt = performance.now();
      this.#kept = this.#kept.filter(({ number }) => number > received);
      this.#hooks.news(changes);
    };
    socket.onclose = ({ code }) => (ENDINGS[code] ? this.#end(ENDINGS[code]) : this.#askWhy());
  }

  // A socket does not tell a refusal from a network that is down.
  async #askWhy() {
    const response = await fetch(".").catch(() => null);
    if (response?.status === 403) this.#end("unpaired");
  }

  #watch() {
    const now = performance.now();
    this.#hooks.quiet(now - this.#heardAt > QUIET_MS ? now - this.#heardAt : 0);
    const patience = this.#socket.readyState === WebSocket.CONNECTING ? QUIET_MS * 2 : DEAD_MS;
    if (
      this.#socket.readyState === WebSocket.CLOSED ||
      now - Math.max(this.#heardAt, this.#triedAt) > patience
    ) {
      this.#drop();
      this.#connect();
    }
  }

  #drop() {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #end(why) {
    clearInterval(this.#timer);
    this.#drop();
    this.#kept = [];
    this.#hooks.end(why);
  }
}
