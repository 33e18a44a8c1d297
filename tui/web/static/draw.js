// Draws a view. All text goes in as text, never as markup.

export const element = (id) => document.getElementById(id);

const LONG_TEXT = 110; // Letters. More are easier to read from a straight left edge.
const SHORT_LABEL = 6;
const LEAST_EXHIBIT_PX = 190;
const SYMBOLS = {
  leaf: "home waiting mode rest",
  sound: "listen speaker_fault",
  microphone: "room louder microphone_fault keep_audio",
  check: "stop thanks erased no_concern_found",
  pause: "paused paused_early",
  again: "unclear cut_off unfinished",
  time: "working",
  mind: "noisy problem erase afresh",
  talk: "worth_a_follow_up",
  doctor: "see_a_clinician sudden_onset",
  ask: "could_not_tell same_person",
  paper: "doctor_page no_results",
  glasses: "prepare",
};

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function drawFrame(view) {
  for (const key of ["pause", "again"]) element(key).hidden = !view.corners.includes(key);
  element("progress").hidden = !view.progress;
  element("position").textContent = view.progress;
  element("done").value = view.done_share;
  element("hint").textContent = view.hint;
  element("sign").hidden = !view.listening;
  element("meter").style.setProperty("--level", view.level);
  for (const line of element("sections").querySelectorAll("p")) {
    line.classList.toggle("spoken", line.textContent === view.speech?.text);
  }
  for (const [at, [key]] of view.options.entries()) {
    element("options")
      .querySelector(`[data-key="${CSS.escape(key)}"]`)
      ?.classList.toggle("marked", at === view.marked);
  }
}

// The question is the largest thing, unless the headline is itself the point.
export function drawQuestion(view) {
  const leads = view.steady || !view.text || ["home", "waiting", "mode"].includes(view.name);
  const question = leads ? view.headline : view.text;
  const symbol = Object.keys(SYMBOLS).find((key) => SYMBOLS[key].split(" ").includes(view.name));
  element("question").textContent = question || "voxcog";
  element("above").textContent = leads || view.name === "speak" ? "" : view.headline;
  element("below").textContent = leads ? view.text : "";
  element("note").textContent = view.note;
  element("symbol").classList.toggle("symbol", Boolean(symbol));
  element("symbol").firstChild.setAttribute("href", `#i-${symbol}`);
  Object.assign(element("stage").dataset, { name: view.name, serial: view.serial });
  const classes = {
    blank: !question,
    long: question.length > LONG_TEXT,
    leads,
    listening: view.listening,
    testing: view.progress,
    showing: view.page,
    reading: view.sections.length,
    many: view.options.length > 2 && !view.sections.length,
  };
  for (const [name, holds] of Object.entries(classes))
    element("stage").classList.toggle(name, Boolean(holds));
  element("entry").hidden = !view.entry;
  element("entry").querySelector("label").textContent = view.entry;
  element("typed").value = "";
}

export function drawOptions(view) {
  const buttons = view.options.map(([key, label], at) => {
    const button = make("button", { type: "button", className: "option" }, label);
    Object.assign(button.dataset, { key, serial: view.serial, mark: view.words["space-bar"] });
    button.classList.toggle("first", at === 0 && !view.equal && !view.document);
    button.classList.toggle("weighty", key === view.weighty);
    button.classList.toggle("short", label.length <= SHORT_LABEL);
    return button;
  });
  const link = { className: "option first", href: "voxcog.pdf", target: "_blank", onclick: printInKiosk };
  element("options").replaceChildren(
    ...(view.document ? [make("a", link, view.words.open)] : []),
    ...buttons,
  );
  element("options").className =
    buttons.filter((one) => one.classList.contains("short")).length > 3 ? "keypad" : "";
  element("options").dataset.count = buttons.length;
}

// A browser that fills the screen has no tabs, and so no way back from a new one.
function printInKiosk(event) {
  if (location.protocol !== "http:" || !matchMedia("(display-mode: fullscreen)").matches) return;
  event.preventDefault();
  const frame = make("iframe", {
    src: event.target.href,
    hidden: true,
    onload: () => frame.contentWindow.print(),
  });
  element("options").append(frame);
}

export function drawSections({ sections }) {
  const bar = ({ label, figure, share }) => {
    const length = make("span", { className: "length" });
    length.style.setProperty("--share", share);
    return make("li", {}, make("span", {}, label), length, make("b", {}, figure));
  };
  const section = ({ title, lines, bars }) =>
    make(
      "section",
      { className: bars.length ? "chart" : "" },
      make("h2", {}, title),
      ...lines.map((line) => make("p", {}, line)),
      ...(bars.length ? [make("ul", {}, ...bars.map(bar))] : []),
    );
  element("sections").replaceChildren(...sections.map(section));
}

// What is shown is the test, so a screen reader is told only that it is there.
export function drawExhibit({ page, words }) {
  const exhibit = element("exhibit");
  exhibit.hidden = !page;
  exhibit.replaceChildren();
  if (page?.pictures.length) {
    const picture = (png, at) =>
      make("img", { src: `data:image/png;base64,${png}`, alt: `${words.picture} ${at + 1}` });
    exhibit.append(make("div", { className: "pictures" }, ...page.pictures.map(picture)));
  } else if (page?.rows.length) {
    const rows = page.rows.map((row) => row.trim().split(/\s+/));
    const grid = make("div", { className: "rows" }, ...rows.map((row) => make("div", {}, ...row.map(item))));
    grid.setAttribute("role", "img");
    grid.setAttribute("aria-label", words.rows);
    grid.style.setProperty("--rows", rows.length);
    grid.style.setProperty("--columns", Math.max(...rows.map((row) => row.length)));
    grid.style.setProperty("--letters", Math.max(...rows.flat().map((text) => [...text].length)));
    exhibit.append(grid);
  }
  element("stage").classList.toggle("scene", page?.pictures.length === 1);
}

// Pictures get as many columns as make them largest.
export function fitExhibit() {
  const stage = element("stage");
  stage.classList.remove("tight");
  stage.classList.toggle("tight", element("exhibit").offsetHeight < LEAST_EXHIBIT_PX);
  const grid = element("exhibit").querySelector(".pictures");
  if (!grid) return;
  const [{ width, height }, count] = [element("exhibit").getBoundingClientRect(), grid.children.length];
  const side = (columns) => Math.min(width / columns, height / Math.ceil(count / columns));
  const columns = Array.from({ length: count }, (_, at) => at + 1).reduce((a, b) =>
    side(b) > side(a) ? b : a,
  );
  grid.style.setProperty("--columns", columns);
}

// A font's shapes differ in size and weight, or turn into emoji.
function item(text) {
  if (!element(`s-${text}`)) return make("span", {}, text);
  const shape = element("symbol").cloneNode(true);
  shape.removeAttribute("id");
  shape.setAttribute("class", "shape");
  shape.firstChild.setAttribute("href", `#s-${text}`);
  return make("span", {}, shape);
}
