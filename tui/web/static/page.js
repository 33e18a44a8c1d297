// The person's screen. It draws what the device sends and reports presses, and holds no rule of the screening.

import {
  drawExhibit,
  drawFrame,
  drawOptions,
  drawQuestion,
  drawSections,
  element,
  fitExhibit,
  make,
} from "./draw.js";
import { Link } from "./link.js";
import { Sound } from "./sound.js";
import { moveWeightyAway, noteTaps, pressOnLift } from "./touch.js";

const GONE_MS = 60000; // A result must not stay on a screen that the device can no longer clear.
const COVER_SYMBOLS = { wake: "sound", allow: "microphone", ended: "leaf" };

let state = {};
let ending = "";
let isGone = false;
let covering = "";
let holding;
let firstAsking;
let consoleFrame;

const link = new Link({ news, quiet, end });
const sound = new Sound(link, () => setTimeout(drawCover, 250)); // Sound that is just starting needs no cover.

function news(changes) {
  const earlier = state;
  state = { ...state, ...changes };
  const changed = (...keys) =>
    keys.some((key) => key in changes && JSON.stringify(state[key]) !== JSON.stringify(earlier[key]));
  if (changed("words")) drawWords();
  if (changed("console", "keyboard")) drawConsole();
  drawCover(); // First, since what is hidden cannot take the focus.
  if (changed("serial")) drawView(earlier);
  if (changed("serial", "page")) drawExhibit(state);
  drawFrame(state);
  if (changed("serial", "page")) {
    fitExhibit();
    moveWeightyAway();
    offerMore();
  }
  if (changed("sittings") && !state.is_paired) sound.releaseMicrophone();
  sound.play(state.play);
  sound.record(state.record);
  if (changed("mark")) sound.mark(state.mark);
  if (changed("measure") && state.measure) measure(state.measure);
}

function drawWords() {
  document.documentElement.lang = state.language;
  document.title = state.words.title;
  for (const one of document.querySelectorAll("[data-word]")) one.textContent = state.words[one.dataset.word];
}

function drawView(earlier) {
  drawQuestion(state);
  drawSections(state);
  drawOptions(state);
  const hold = (isHeld) =>
    element("stage")
      .querySelectorAll("button")
      .forEach((one) => one.setAttribute("aria-disabled", isHeld));
  hold(state.held_s > 0);
  clearTimeout(holding);
  holding = setTimeout(() => hold(false), state.held_s * 1000);
  scrollTo(0, 0);
  // A screen reader says what gets the focus, and while the microphone is open that would be recorded.
  if (!state.listening || state.name === "word" || state.text !== earlier.text) {
    element("question").blur();
    element(state.entry ? "typed" : "question").focus({ preventScroll: true });
  }
}

function drawConsole() {
  if (state.console && !consoleFrame) {
    consoleFrame = make("iframe", { id: "console", src: "console/", title: state.words.console });
    consoleFrame.onload = () => noteTaps(consoleFrame.contentWindow, () => sound.wake());
    document.body.append(consoleFrame);
  }
  if (!consoleFrame) return;
  consoleFrame.inert = !state.console;
  consoleFrame.dataset.inputMode = state.keyboard ? "text" : "none";
  if (state.console) consoleFrame.contentWindow.terminal?.focus();
}

// In place of the view, when the browser needs something of the person or the device is gone.
function drawCover() {
  if (!state.words) return;
  // A tablet asks for its microphone while staff still hold it. A screening reports any refusal.
  if (state.is_paired && sound.isAwake && !ending) firstAsking ??= sound.openMicrophone().catch(() => {});
  const hasNothingToPress = !state.options.length || state.listening;
  const needsTap =
    !sound.isAwake && (state.is_paired || (sound.isWanted && (hasNothingToPress || state.progress)));
  const cover = ending || (isGone && "offline") || (needsTap && "wake") || (sound.isAsking && "allow") || "";
  element("stage").hidden = Boolean(cover) || state.console;
  element("cover").hidden = !cover;
  if (cover === covering) return;
  covering = cover;
  if (cover) return fillCover(cover);
  refit();
  moveWeightyAway();
  element("question").focus({ preventScroll: true });
}

function fillCover(cover) {
  const [symbol, heading, text, button] = element("cover").children;
  symbol.firstChild.setAttribute("href", `#i-${COVER_SYMBOLS[cover] ?? "mind"}`);
  heading.textContent = state.words[cover];
  text.textContent = state.words[`${cover}-text`] ?? "";
  button.textContent = state.words[`${cover}-button`] ?? "";
  button.hidden = !button.textContent;
  heading.focus();
}

function quiet(forMs) {
  const text = forMs ? (state.words?.offline ?? "") : "";
  if (element("offline").textContent !== text) element("offline").textContent = text;
  isGone = forMs > GONE_MS;
  drawCover();
}

function end(why) {
  ending = why === "unpaired" && !state.is_paired ? "ended" : why;
  sound.play(null);
  sound.record(null);
  sound.releaseMicrophone();
  consoleFrame?.remove();
  drawCover();
  element("stage")
    .querySelectorAll("#lead p, h1, #sections, #options, #exhibit")
    .forEach((one) => one.replaceChildren());
}

// As it will be once the microphone is open, and with the person looking at it.
function measure(order) {
  if (order.id !== state.measure?.id) return;
  if (element("stage").hidden) return setTimeout(measure, 250, order);
  element("sign").hidden = false;
  fitExhibit();
  const { width, height } = element("exhibit").getBoundingClientRect();
  drawFrame(state);
  link.send("measured", { order: order.id, width_px: width, height_px: height });
}

function refit() {
  fitExhibit();
  offerMore();
}

function offerMore() {
  const below = document.documentElement.scrollHeight - innerHeight - scrollY;
  element("more").hidden = below < 16 || Boolean(state.page);
}

function press(key, byHand, serial = state.serial) {
  document.body.classList.toggle("by-space-bar", !byHand);
  link.send("press", { key, serial, by_hand: byHand, typed: element("typed").value.trim() });
}

element("stage").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  if (button.id === "more") scrollBy({ top: innerHeight * 0.55 });
  else press(button.dataset.key ?? button.id, true, Number(button.dataset.serial ?? state.serial));
});

element("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  press(state.options[0][0], true);
});

element("cover")
  .querySelector("button")
  .addEventListener("click", () => {
    if (ending) return location.reload();
    sound.wake();
  });

// With no button in focus, the space bar presses the marked one, as it does in a terminal.
addEventListener("keydown", (event) => {
  const { key, target, repeat } = event;
  // A stray tap takes the focus off the line, and a name would then be typed into nothing.
  if (state.entry && /^\S$/u.test(key) && !event.ctrlKey && !event.metaKey) return element("typed").focus();
  const isFree =
    !target.matches("button, a, input") || (key === " " && target.matches("input") && !target.value);
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (repeat && [" ", "Enter"].includes(key) && !target.matches("input")) return event.preventDefault();
  if (key === "Escape") press("pause", !document.body.classList.contains("by-space-bar"));
  else if (key === "Tab") document.body.classList.remove("by-space-bar");
  else if (step && !target.matches("input")) {
    const options = [...element("options").children];
    options.at((options.indexOf(target) + step) % options.length)?.focus();
  } else if ([" ", "Enter"].includes(key) && isFree) {
    event.preventDefault();
    if (covering) element("cover").querySelector("button:not([hidden])")?.click();
    else if (!document.body.classList.contains("by-space-bar") && state.equal) switchToSpaceBar();
    else if (state.options.length) press(state.options[state.marked][0], false);
  }
});

// Among equal choices, a first press only brings the mark: it must not choose what nobody saw marked.
function switchToSpaceBar() {
  document.body.classList.add("by-space-bar");
  press(state.corners.includes("again") ? "again" : "", false);
}

// A tablet must not fall asleep in the middle of a minute's talking.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
addEventListener("click", stayAwake, { once: true });

addEventListener("scroll", offerMore);
addEventListener("resize", refit);
document.fonts.addEventListener("loadingdone", refit);
noteTaps(window, () => sound.wake());
pressOnLift();
