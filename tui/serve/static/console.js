// Adds to textual-serve's terminal: type that fills any display, and touch.
"use strict";

const COLUMNS = 80; // What every screen of the app is laid out for.
const ROWS = 24;
const RETRY_MS = 1000;
const SWIPE_ROWS = 2; // A finger that moves less than this is a tap, however long it rests.

const element = (id) => document.getElementById(id);
const startTerminal = window.onload;

window.onload = async () => {
  await document.fonts.load('16px "Roboto Mono"'); // The terminal measures its cells once.
  const client = connect();
  client.terminal.options.theme = { background: "#ffffff", foreground: "#000000" };
  const offerKeyboard = () => (client.terminal.textarea.inputMode = frameElement.dataset.inputMode);
  new MutationObserver(offerKeyboard).observe(frameElement, { attributes: true });
  offerKeyboard();
  client.socket.addEventListener("open", () => client.terminal.focus());
  client.socket.addEventListener("close", () => setTimeout(() => location.reload(), RETRY_MS));
  listenForTouch(client.terminal);
  window.terminal = client.terminal; // The screen is a canvas, so tests read its text from here.
};

// textual.js keeps its client to itself, so we catch it as it sets one of its fields.
function connect() {
  let client;
  Object.defineProperty(Object.prototype, "fitAddon", {
    configurable: true,
    set(addon) {
      delete Object.prototype.fitAddon;
      client = Object.assign(this, { fitAddon: addon, fit: () => fit(this.terminal) });
      // Without links, an address in a name stays text. WebGL, where it fails, takes the canvas with it.
      const load = this.terminal.loadAddon.bind(this.terminal);
      this.terminal.loadAddon = (next) => [this.weblinksAddon, this.webglAddon].includes(next) || load(next);
    },
  });
  element("terminal").dataset.sessionWebsocketUrl = `ws://${location.host}${location.pathname}socket`;
  startTerminal();
  return client;
}

function screenBox(terminal) {
  return terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
}

// The largest type at which a whole screen fits. Zooming in can therefore cut nothing off.
function fit(terminal) {
  const { width, height } = element("terminal").getBoundingClientRect();
  const roomAt = (fontSize) => {
    terminal.options.fontSize = fontSize;
    const box = screenBox(terminal);
    return [
      Math.floor((width * terminal.cols) / box.width),
      Math.floor((height * terminal.rows) / box.height),
    ];
  };
  const step = 0.5 / devicePixelRatio;
  let fontSize = Math.min(width / COLUMNS / 0.6, height / ROWS / 1.2) + 3 * step;
  let columns, rows;
  do {
    fontSize -= step;
    [columns, rows] = roomAt(fontSize);
  } while ((columns < COLUMNS || rows < ROWS) && fontSize > 2 * step);
  terminal.resize(columns, rows);
}

// A browser makes no click of a slow or shaky tap, and no wheel of a swipe.
function listenForTouch(terminal) {
  const [LEFT_BUTTON, WHEEL_UP, WHEEL_DOWN] = [0, 64, 65];
  let start, row, swiping;
  const cellOf = ({ changedTouches: [touch] }) => {
    const box = screenBox(terminal);
    return {
      x: Math.max(1, Math.ceil(((touch.clientX - box.left) / box.width) * terminal.cols)),
      y: Math.max(1, Math.ceil(((touch.clientY - box.top) / box.height) * terminal.rows)),
    };
  };
  const report = (button, ending = "M") => terminal.input(`\x1b[<${button};${start.x};${start.y}${ending}`);
  const on = (type, handle) => {
    const listener = (event) => {
      event.preventDefault();
      handle(cellOf(event));
    };
    element("terminal").addEventListener(type, listener, { capture: true, passive: false });
  };
  on("touchstart", (cell) => ([start, row, swiping] = [cell, cell.y, false]));
  on("touchmove", ({ y }) => {
    if (Math.abs(y - row) <= SWIPE_ROWS) return;
    report(y < row ? WHEEL_DOWN : WHEEL_UP);
    [row, swiping] = [y, true];
  });
  on("touchend", () => {
    if (swiping) return;
    report(LEFT_BUTTON);
    report(LEFT_BUTTON, "m");
    terminal.blur(); // A tablet offers its keyboard only as the focus arrives.
    terminal.focus();
  });
  document.addEventListener("contextmenu", (event) => event.preventDefault());
}
