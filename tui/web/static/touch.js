// What an unsteady hand means, and where a slip would land.

import { element } from "./draw.js";

const SLIDE_PX = 40; // A finger that ends this near its button has pressed it.
const SLIP_PX = 24; // A second tap lands this near the first.

let lastTap = null;

const isNear = ({ x, y }, target, margin) => {
  const box = target.getBoundingClientRect();
  return x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
};

// Also for the console's frame, which fills the window.
export function noteTaps(target, onGesture) {
  target.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => (lastTap = { x, y }), true);
  for (const type of ["touchend", "click", "keydown"]) target.addEventListener(type, onGesture, true);
}

// A browser makes no click of a slow or shaky tap.
export function pressOnLift() {
  let start;
  const onStart = ({ target, touches }) => {
    start = { button: touches.length === 1 && target.closest?.("button"), top: scrollY };
  };
  addEventListener("touchstart", onStart, { passive: true });
  addEventListener("touchend", (event) => {
    const [{ clientX: x, clientY: y }] = event.changedTouches;
    if (!start?.button || Math.abs(scrollY - start.top) > 4 || !isNear({ x, y }, start.button, SLIDE_PX))
      return;
    if (event.cancelable) event.preventDefault();
    start.button.click();
  });
  addEventListener("contextmenu", (event) => event.target.closest?.("button, img") && event.preventDefault());
}

// Two buttons that lie well apart cannot both be under one tap, so one of these always does it.
export function moveWeightyAway() {
  const [options, weighty] = [element("options"), document.querySelector(".weighty")];
  const reverse = () => options.append(...[...options.children].reverse());
  for (const change of [reverse, () => options.classList.add("apart"), reverse]) {
    if (!weighty || !lastTap || !isNear(lastTap, weighty, SLIP_PX)) return;
    change();
  }
}
