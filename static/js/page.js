// What every page can do: toasts, sheets, sharing, confirming, and loading pieces of itself.
import { parse, patch } from "./morph.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target && !event.defaultPrevented) handle(target, event);
  });
}

document.documentElement.classList.add("script");

let toastTimer;
export function toast(text) {
  $("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), 2500 + 45 * text.length);
}

// Forms

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

on("submit", "form[data-confirm]", (form, event) => {
  if (!confirm(form.dataset.confirm)) event.preventDefault();
});
on("formdata", "form[method=post]", (form, event) => event.formData.set("csrfmiddlewaretoken", csrfToken()));
on("change", "form.settings", (form) => form.requestSubmit());
on("click", "[data-back]", () => (history.length > 1 ? history.back() : location.assign("/")));
on("click", "[data-print]", () => print());

// Sheets. Each is an entry in the history, so a phone's Back button closes it.

let opener;
export function showSheet() {
  const open = history.state?.sheet && document.getElementById(history.state.sheet);
  for (const sheet of $$(".sheet")) sheet.classList.toggle("open", sheet === open);
  for (const part of $$("#live > *")) part.inert = Boolean(open) && part !== open;
  return open;
}

export function openSheet(id, link) {
  opener = link;
  history.pushState({ sheet: id }, "");
  showSheet()?.focus();
}

export function closeSheet() {
  if (history.state?.sheet) history.back();
}

history.replaceState(null, "");
addEventListener("popstate", () => showSheet() || opener?.focus());
addEventListener("keydown", (event) => event.key === "Escape" && closeSheet());
on("click", "a[href^='#']", (link, event) => {
  const id = link.hash.slice(1);
  if (id && !document.getElementById(id)?.matches(".sheet")) return;
  event.preventDefault();
  if (id) openSheet(id, link);
  else closeSheet();
});

// Sharing. Plain HTTP has neither a share sheet nor the clipboard API, but can copy a selection.

on("click", "[data-share]", async (button) => {
  const url = button.dataset.share;
  if (navigator.share) return navigator.share({ url }).catch(() => {});
  getSelection().selectAllChildren($(".link", button.parentElement));
  if (document.execCommand("copy")) toast(document.body.dataset.copied);
});

// Pieces: the elements marked data-piece in a response replace the page's own.

const loaded = new Map();
const showPieces = (html) => patch($$("[data-piece]", parse(html)));

export async function loadPieces(url, stillWanted = () => true) {
  const response = await fetch(url).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (!stillWanted()) return;
  if (html) showPieces(html);
  if (loaded.has(url)) loaded.set(url, html || loaded.get(url));
  const notYet = !response || response.status === 202 || response.status >= 500;
  if (notYet) setTimeout(loadPieces, html ? 500 : 2000, url, stillWanted);
}

export function loadWantedPieces() {
  for (const { dataset: { load: url } } of $$("[data-load]")) {
    if (loaded.has(url)) {
      showPieces(loaded.get(url));
    } else {
      loaded.set(url, "");
      loadPieces(url, () => $$("[data-load]").some((wanted) => wanted.dataset.load === url));
    }
  }
}

loadWantedPieces();
on("click", "a[data-in-place]", (link, event) => {
  event.preventDefault();
  history.replaceState(null, "", link.href);
  const url = link.href;
  loadPieces(url, () => location.href === url);
});
