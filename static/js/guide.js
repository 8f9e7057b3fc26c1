// Guides a browser's first turn in three steps. The words are in the page; this says which shows.
import { $, $$, on } from "./dom.js";
import { events } from "./live.js";
import { changeScreen } from "./taps.js";

const root = document.documentElement;
let done = false;
let begun = false;

function stepIn(panel) {
  const locked = $("[name=held]:checked", panel);
  if ($("[name=box]:checked, .r0", panel)) return 3;
  if ($("[data-lockstep]")) return $(".r1", panel) ? 3 : locked ? 2 : 1;
  return $(".r3", panel) ? 1 : $(".r2", panel) ? 2 : 3;
}

function show() {
  const scored = $$(".panel.own .filled").length > 0;
  if (begun && scored && !done) return finish();
  const panel = !done && !scored && $(".yours .panel.own:not([hidden])");
  begun ||= Boolean(panel);
  if (panel && $(".guide", panel)) root.dataset.guide = stepIn(panel);
  else delete root.dataset.guide;
}

function finish() {
  done = true;
  localStorage.setItem("guided", "true");
  show();
}

events.addEventListener("shown", show);
on("change", ".panel input", show);
on("click", "[data-skip-guide]", () => changeScreen(finish));
changeScreen(show);
