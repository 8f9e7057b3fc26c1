// The hint: a strip above the card, which follows the dice until it is closed.
import { $, on } from "./dom.js";
import { events } from "./live.js";
import { loadPieces } from "./page.js";
import { shownPanel, stepOf } from "./panels.js";
import { changeScreen } from "./taps.js";

const root = document.documentElement;
let asked;

function load() {
  if (!$("#hint")) root.classList.remove("hint-open");
  if (!root.matches(".hint-open") || !shownPanel()) return;
  const url = new URL($("[data-hint]").href);
  url.searchParams.set("seat", shownPanel().dataset.seat);
  const about = `${url} at ${stepOf(shownPanel())}`;
  // An update of the whole room empties the strip.
  if (about === asked && $("#hint-body").childElementCount) return;
  asked = about;
  $("#hint-body").replaceChildren();
  loadPieces(url.href, () => asked === about);
}

on("click", "[data-hint], [data-hide-hint]", (control, event) => {
  event.preventDefault();
  asked = null;
  if (!changeScreen(() => root.classList.toggle("hint-open"))) $("[data-hint]").focus();
  load();
});

events.addEventListener("shown", load);
