// What holds for every form: it asks first if it should, carries the token and the time zone,
// and leaves the page once however often it is clicked.
import { $$, on } from "./dom.js";

// A page that is still here by then was stopped, or was answered with a download.
const LEAVING_MS = 10000;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// Safari's submit event names its button only from 15.4. Enter, too, clicks one.
let clicked;
addEventListener("click", (event) => (clicked = event.target.closest?.("button")), true);
export const submitterOf = (form) => (clicked?.form === form ? clicked : null);

/** Submits as a button would, which `form.submit()` does not. */
export function submit(form) {
  const button = Object.assign(document.createElement("button"), { hidden: true });
  form.append(button);
  button.click();
  button.remove();
}

export function fillInZone(within) {
  for (const zone of $$("input[name=zone]", within)) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
fillInZone(document);

// HTML that the server pushes is the same for many readers, so it holds no token.
function fillInToken(form) {
  const name = "csrfmiddlewaretoken";
  if (!form.elements[name]) form.append(Object.assign(document.createElement("input"), { type: "hidden", name }));
  form.elements[name].value = csrfToken();
}

let leaving = {};
addEventListener("pageshow", (event) => event.persisted && (leaving = {}));

on("submit", "form", (form, event) => {
  const again = leaving.by === form && Date.now() < leaving.until;
  if (again || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  fillInZone(form);
  if (form.matches("[method=post]")) fillInToken(form);
});

// On the window, so after every script that sends a form itself.
addEventListener("submit", (event) => {
  if (!event.defaultPrevented) leaving = { by: event.target, until: Date.now() + LEAVING_MS };
});

on("change", "form.settings:not([data-move], [data-post])", submit);
