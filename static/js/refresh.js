// Keeps a page with no socket up to date, and its tab's title too. See data-refresh, in seconds.
import { $, loadPieces } from "./page.js";

let timer;

function later() {
  clearTimeout(timer);
  timer = setTimeout(refresh, $("[data-refresh]").dataset.refresh * 1000);
}

async function refresh() {
  await loadPieces($("[data-refresh]").dataset.from);
  document.title = $("[data-title]")?.dataset.title ?? document.title;
  later();
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
later();
