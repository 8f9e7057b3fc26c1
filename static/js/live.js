// What every live page does: shows updates, who is away, and the time left.
import { Connection } from "./connection.js";
import { $, $$ } from "./dom.js";
import { parse, patch } from "./morph.js";
import { keepScreenOn, loadWantedPieces, showSheet, toast } from "./page.js";
import { changeScreen } from "./taps.js";

const { socket: socketPath, poll: pollPath, now: loadedAt } = $("#connection").dataset;

/** Fires "before" and "after" around an update, "presence", and any other frame by its type. */
export const events = new EventTarget();
const fire = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));

export let away = [];
// A phone's own clock may be minutes out.
let clockSkew = loadedAt - Date.now();
const reactionsSeen = new Set();

export const connection = new Connection({
  socketPath,
  pollPath,
  version: Number($("#live").dataset.version),
  onFrame,
  onOnline: (online) => $("#offline span").toggleAttribute("hidden", online),
});

function onFrame(frame) {
  if (frame.now) clockSkew = frame.now - Date.now();
  if (frame.type === "reaction") showReaction(frame);
  else if (frame.type === "update" || (frame.away && `${frame.away}` !== `${away}`)) changeScreen(() => show(frame));
  else show(frame);
  frame.reactions?.forEach(showReaction);
}

function show(frame) {
  if (frame.away) away = frame.away;
  if (frame.type === "update") showUpdate(frame);
  if (frame.type === "update" || frame.away) {
    for (const seat of $$("[data-seat]")) seat.classList.toggle("away", away.includes(Number(seat.dataset.seat)));
  }
  fire(frame.type === "update" ? "after" : frame.away ? "presence" : frame.type, frame);
}

function showUpdate(frame) {
  if (frame.build && !import.meta.url.includes(frame.build)) return location.reload();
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

// Each poll repeats the recent ones, and the socket may have brought them too.
function showReaction(reaction) {
  // eslint-disable-next-line no-restricted-properties -- the server's field, not an array's method
  if (reactionsSeen.has(reaction.id) || reaction.at < loadedAt) return;
  reactionsSeen.add(reaction.id);
  fire("reaction", reaction);
}

export function announce(text) {
  const line = Object.assign(document.createElement("span"), { textContent: `${text} ` });
  $("#announcer").append(line);
  setTimeout(() => line.remove(), 8000);
}

// Time left, and warnings that are due at a time

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
// Writing the same again would have the browser draw the page again.
function showOn(clock, time) {
  if (clock.textContent !== time) clock.textContent = time;
}
const STUCK_SECONDS = 45;
const warned = new Set();
function showTimes() {
  const now = Date.now() + clockSkew;
  for (const clock of $$("[data-until]")) {
    const left = Math.max(0, Math.ceil((clock.dataset.until - now) / 1000));
    showOn(clock, minutes(left));
    clock.classList.toggle("soon", left <= (clock.closest(".bell") ? 120 : 10));
  }
  for (const clock of $$("[data-since]")) {
    const waited = Math.max(0, Math.floor((now - clock.dataset.since) / 1000));
    showOn(clock, minutes(waited));
    clock.closest("[data-waits]").classList.toggle("slow", waited >= STUCK_SECONDS);
  }
  for (const warning of $$("[data-warn-at]")) {
    const key = warning.id + warning.dataset.warnAt;
    if (now >= warning.dataset.warnAt && !warned.has(key)) toast(warning.textContent);
    if (now >= warning.dataset.warnAt) warned.add(key);
  }
}
showTimes();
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

keepScreenOn();
