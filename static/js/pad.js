// The score pad: a tap on a cell shows its chooser. The server's HTML says what a box can hold.
import { $, $$, on } from "./dom.js";
import { land, play } from "./effects.js";
import { submit, submitterOf } from "./forms.js";
import { events } from "./live.js";
import "./sending.js";
import { changeScreen } from "./taps.js";

/** The player and box whose chooser is open. With `faces`, their dice are being tapped in. */
let open = null;

const cellOf = ({ player, box }) => document.getElementById(`cell-${player}-${box}`);

function chooserFor({ box, faces }, cell) {
  if (faces) return $("#faces");
  if (box === "extra") return $("#erase-extra");
  return cell.closest(".written") ? $("#erase") : $(`#write-${box}`);
}

function show() {
  const [column, cell] = open ? [$(`#column-${open.player}`), cellOf(open)] : [];
  const chooser = column && (cell || open.faces) && chooserFor(open, cell);
  for (const each of $$(".chooser")) each.hidden = each !== chooser;
  for (const each of $$(".pad-sheet a")) each.classList.toggle("tapped", each === cell && !open.faces);
  $("#on-the-table")?.toggleAttribute("hidden", Boolean(chooser));
  if (!chooser) return;
  for (const { elements } of $$("form", chooser)) {
    elements.player.value = open.player;
    elements.step.value = column.dataset.step;
    elements.box.value = open.faces || open.box === "extra" ? "" : open.box;
  }
  $("h2 bdi", chooser).textContent = $("bdi", column).textContent;
  if (chooser.id === "erase") $("h2 span", chooser).textContent = $("th", cell.closest("tr")).textContent;
  const pays = open.faces ? undefined : cell.dataset.pays;
  $("[data-scores]", chooser).hidden = !pays;
  $("[data-scores] span", chooser).textContent = pays ?? "";
  if (!open.faces) return;
  $$(".tapped-in .face").forEach((die, at) => Object.assign(die, { className: `face f${open.faces[at] ?? 0}`, textContent: open.faces[at] }));
}

function turnTo(next) {
  const was = open && cellOf(open);
  open = next;
  changeScreen(() => {
    show();
    if (open) cellOf(open)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  (open ? $(".chooser:not([hidden]) h2") : was)?.focus({ preventScroll: true });
}

on("click", ".pad-sheet a, [data-put-away]", (link, event) => {
  event.preventDefault();
  turnTo(link.matches("[data-box]:not(.tapped)") ? { ...link.dataset } : null);
});

on("click", "[data-faces]", () => turnTo({ player: open?.player ?? $("#on-the-table").dataset.player, faces: [] }));

on("click", "[data-face]", ({ dataset: { face }, form }) => {
  open.faces = face ? [...open.faces, face] : open.faces.slice(0, -1);
  play("lock");
  show();
  if (open.faces.length < 5) return;
  form.elements.faces.value = open.faces.join();
  submit(form);
});

// After `sending` has read the form. An erased box stays open, for what should have been there.
addEventListener("submit", ({ target: form }) => {
  if (form.closest(".chooser") && submitterOf(form)?.value !== "erase") turnTo(null);
});

// The next name can be typed at once.
addEventListener("submit", ({ target: form }) => form.matches(".next-name") && form.reset());

const latestChange = () => $("#latest")?.textContent;
let changeBefore;
let wasOn;
events.addEventListener("before", () => ([changeBefore, wasOn] = [latestChange(), $("#pad")]));
events.addEventListener("after", () => {
  if (!$("#sheet") || (wasOn && !$("#pad"))) open = null;
  show();
  if (!$("#pad") || latestChange() === changeBefore) return;
  if ($(".changed")) land($(".changed"));
  play("score");
  if (!open) $("th.next")?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
