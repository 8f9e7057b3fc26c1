// The host's two pages for paper: ticking who is here, and typing totals without a pause.
import { $, $$, on } from "./dom.js";
import { csrfToken } from "./forms.js";

on("click", "[data-tick-all]", () => $$(".ticks input:not([data-on-phone])").forEach((tick) => (tick.checked = true)));

const said = $("#totals")?.dataset;
const fields = $$(".total [name=total]");
// What the server has or is being sent, and what has been queried once.
const sent = new Map(fields.map((field) => [field, field.defaultValue]));
const queried = new Map();
let current = fields.find((field) => !field.value && !field.placeholder) ?? fields[0];
let saving = Promise.resolve();

function say(field, problem) {
  $("[role=alert]", field.form).textContent = problem;
  field.setAttribute("aria-invalid", Boolean(problem));
}

function problemWith(field, typed, insist) {
  const total = /^\d+$/.test(typed) ? Number(typed) : NaN;
  if (!typed) return "";
  if (!(total >= said.least && total <= said.most)) return said.impossible;
  const isSure = insist && queried.get(field) === typed;
  queried.set(field, typed);
  return isSure || (total >= said.low && total <= said.high) ? "" : said.unlikely;
}

/** False if the field needs another look. It does not wait for the server. */
function save(field, insist) {
  const typed = field.value.trim();
  const isNew = typed !== sent.get(field);
  const problem = isNew ? problemWith(field, typed, insist) : "";
  say(field, problem);
  if (!isNew) return true;
  field.form.classList.remove("saved");
  if (problem) return false;
  sent.set(field, typed);
  const body = new URLSearchParams(new FormData(field.form));
  saving = saving.then(() => send(field, body, typed));
  return true;
}

async function send(field, body, typed) {
  const headers = { Accept: "application/json", "X-CSRFToken": csrfToken() };
  const answer = await fetch(field.form.action, { method: "POST", body, headers })
    .then((response) => response.json())
    .catch(() => ({ type: "error", message: said.unsent }));
  if (answer.type !== "error") return field.form.classList.toggle("saved", Boolean(typed));
  sent.delete(field);
  say(field, answer.message);
}

function moveOn(field) {
  const next = save(field, true) ? (fields[fields.indexOf(field) + 1] ?? $("#done")) : field;
  next.focus();
  next.select?.();
}

on("submit", ".total", (form, event) => {
  event.preventDefault();
  moveOn(form.elements.total);
});
on("focusin", ".total input", (field) => (current = field));
// Pressing Next leaves the focus where it is, or a phone's keys would close and open again.
on("mousedown", "[data-next]", (next, event) => event.preventDefault());
on("click", "[data-next]", () => moveOn(current));
on("focusout", ".total input", (field) => save(field, false));

// Leaving waits for what is on its way, and stays for what was not saved.
on("click", "#totals ~ .dock a, .bar a, nav a", async (link, event) => {
  if (!said) return;
  event.preventDefault();
  await saving;
  const unsaved = $("[aria-invalid=true]");
  if (unsaved && !link.closest(".bar")) unsaved.focus();
  else location.assign(link.href);
});
current?.focus();
