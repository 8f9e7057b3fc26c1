// What every live page does: shows updates, who is away and time left, and sends its forms.
import { Connection } from "./connection.js";
import { parse, patch } from "./morph.js";
import { $, $$, closeSheet, csrfToken, loadWantedPieces, on, showSheet, toast } from "./page.js";

const { socket: socketPath, poll: pollPath, unsent } = $("#connection").dataset;
const RETRY_MS = 2000;
const TEXT_FIELDS = new Set(["action", "name", "box", "rules", "pace", "level", "sign"]);

/** Fires "before" and "after" around an update, "presence", and any other frame by its type. */
export const events = new EventTarget();
const fire = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

export let away = [];
let clockSkew = 0;
let awaitedMove = null;

export const connection = new Connection({
  socketPath,
  pollPath,
  version: Number($("#live").dataset.version),
  onFrame,
  onOnline: (online) => ($("#offline span").hidden = online),
});

function onFrame(frame) {
  if (frame.away) away = frame.away;
  if (frame.type === "update") showUpdate(frame);
  if (frame.type === "error") showError(frame);
  for (const seat of $$("[data-seat]")) seat.classList.toggle("away", away.includes(Number(seat.dataset.seat)));
  fire(frame.type === "update" ? "after" : frame.away ? "presence" : frame.type, frame);
}

function showUpdate(frame) {
  if (frame.build && !import.meta.url.includes(frame.build)) return location.reload();
  if (frame.now) clockSkew = frame.now - Date.now();
  fire("before", frame);
  patch(parse(frame.html).children);
  $("#live").dataset.version = frame.version;
  if (frame.since === undefined) {
    showSheet();
    loadWantedPieces();
    followLink();
  }
  showTimes();
}

function showError({ code, message }) {
  // A turn's move is stale when it has already been made, which needs no telling.
  if (code === "stale" && awaitedMove?.step !== undefined) return;
  toast(message);
  awaitedMove = null;
}

export function announce(text) {
  const line = Object.assign(document.createElement("span"), { textContent: `${text} ` });
  $("#announcer").append(line);
  setTimeout(() => line.remove(), 8000);
}

// Moves

/** `unanswered` says whether the page still looks as it did when the move was sent. */
export function sendMove(move, unanswered = () => false) {
  awaitedMove = move;
  if (!connection.send(move)) return postMove(move);
  // The move names its step or version, so it is made once even if both copies arrive.
  setTimeout(() => awaitedMove === move && unanswered() && postMove(move), RETRY_MS);
}

function postMove(move) {
  const headers = { "Content-Type": "application/json" };
  return post($("#live").dataset.moves, JSON.stringify(move), headers, move.action === "hold");
}

async function post(url, body, headers, quietly) {
  const options = { method: "POST", body, headers: { "X-CSRFToken": csrfToken(), ...headers } };
  const answer = await connection.request(url, options);
  if (!answer) return quietly || toast(unsent);
  if (answer.frame.type === "error") showError(answer.frame);
  await connection.poll();
}

function fieldsOf(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}

function tidyUp(form, button) {
  if (button?.matches(".closes")) closeSheet();
  const details = form.closest("details");
  if (details && !form.matches(".settings")) {
    if (details.contains(document.activeElement)) $("summary", details).focus();
    details.open = false;
    form.reset();
  }
}

on("submit", "form[data-move]", (form, event) => {
  event.preventDefault();
  const move = {};
  for (const [name, text] of fieldsOf(form, event.submitter)) {
    if (name !== "csrfmiddlewaretoken") move[name] = TEXT_FIELDS.has(name) ? text : JSON.parse(text);
  }
  sendMove(move, () => form.isConnected && Number(form.elements.version?.value) === move.version);
  tidyUp(form, event.submitter);
});

on("submit", "form[data-post]", (form, event) => {
  event.preventDefault();
  post(form.getAttribute("action"), new URLSearchParams(fieldsOf(form, event.submitter)));
  tidyUp(form, event.submitter);
});

// Time left, and warnings that are due at a time

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const warned = new Set();
function showTimes() {
  const now = Date.now() + clockSkew;
  for (const clock of $$("[data-until]")) {
    const left = Math.max(0, Math.ceil((clock.dataset.until - now) / 1000));
    clock.textContent = minutes(left);
    clock.classList.toggle("soon", left <= (clock.closest(".bell") ? 120 : 10));
  }
  for (const clock of $$("[data-since]")) {
    const waited = Math.max(0, Math.floor((now - clock.dataset.since) / 1000));
    clock.textContent = minutes(waited);
    clock.classList.toggle("long", waited >= 20);
  }
  for (const warning of $$("[data-warn-at]")) {
    const key = warning.id + warning.dataset.warnAt;
    if (now >= warning.dataset.warnAt && !warned.has(key)) toast(warning.textContent);
    if (now >= warning.dataset.warnAt) warned.add(key);
  }
}
setInterval(showTimes, 250);

// A link marked data-go is followed after that many seconds: to a table, or back from one.

let following;
const stayAt = new URLSearchParams(location.search).has("stay") && $("a[data-go]")?.href;
function followLink() {
  const link = $("a[data-go]");
  if (link?.href === following?.href) return;
  clearTimeout(following?.timer);
  following = link && { href: link.href };
  if (link && link.href !== stayAt) {
    following.timer = setTimeout(() => location.replace(link.href), link.dataset.go * 1000);
  }
}
followLink();

// The screen stays on where the browser allows it, which is only over HTTPS or on localhost.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
