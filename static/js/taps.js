// No control takes a tap meant for the screen before. One that has just come to lie where another
// was is marked data-wary, which makes it deaf to fingers and mice for a moment.
import { $, $$ } from "./dom.js";

/** Longer than a double tap, and than it takes to stop a finger that is on its way. */
export const WARY_MS = 600;
const OVERLAP_PX = 6;
const CONTROLS = "a[href], button, summary, select, [type=checkbox], [type=radio]";
// These change with every move, while the control goes on meaning the same.
const PASSING_FIELDS = ["version", "step", "zone", "csrfmiddlewaretoken"];

const timers = new WeakMap();

export function holdOff(control, milliseconds = WARY_MS) {
  clearTimeout(timers.get(control));
  control.toggleAttribute("data-wary", milliseconds > 0);
  timers.set(control, setTimeout(() => control.removeAttribute("data-wary"), milliseconds));
}

/** An update reuses elements, so a control is known by what it would do. */
function meaning(control) {
  if (control.matches("a")) return control.id || control.href;
  if (!control.form) return `${control.nodeName} in ${control.closest("[id]")?.getAttribute("id")}`;
  const fields = $$("[type=hidden]", control.form).filter(({ name }) => !PASSING_FIELDS.includes(name));
  const sent = [control, ...fields].map((field) => `${field.name}=${field.getAttribute("value")}`);
  return [control.form.getAttribute("action"), ...sent].join(" ");
}

function isShown(control, { width, top, bottom }) {
  if (!width || bottom < 0 || top > innerHeight) return false;
  const folded = (control.matches("summary") ? control.parentElement : control).parentElement.closest("details:not([open])");
  return !folded && getComputedStyle(control).visibility === "visible";
}

function controlsInView() {
  return $$(CONTROLS, $(".sheet.open") ?? document)
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ control, box }) => isShown(control, box))
    .map((seen) => ({ ...seen, meaning: meaning(seen.control) }));
}

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > OVERLAP_PX &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > OVERLAP_PX;
const samePlace = (a, b) => Math.abs(a.top - b.top) + Math.abs(a.left - b.left) <= OVERLAP_PX;

function holdOffNewcomers(before) {
  for (const now of controlsInView()) {
    const wereHere = before.filter((was) => overlap(was.box, now.box));
    const stayed = wereHere.some((was) => was.meaning === now.meaning && samePlace(was.box, now.box));
    if (!stayed && wereHere.some((was) => was.meaning !== now.meaning)) holdOff(now.control.closest("label") ?? now.control);
  }
}

let changing = false;

/** Everything that changes the screen does it through here. */
export function changeScreen(change) {
  if (changing) return change();
  const before = controlsInView();
  changing = true;
  try {
    return change();
  } finally {
    changing = false;
    holdOffNewcomers(before);
  }
}

// The screen before may have been another page, which leaves word of where its controls were.

addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem("controls", JSON.stringify(controlsInView().map(({ box }) => ({ box }))));
  } catch {} // storage may be switched off
});

function arrive() {
  try {
    holdOffNewcomers(JSON.parse(sessionStorage.getItem("controls")) ?? []);
  } catch {} // likewise
}
addEventListener("pageshow", (event) => event.persisted && arrive());
arrive();
