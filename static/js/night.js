// A night's pages. Most of this is the projector: turning its pages and marking each Yahtzee.
import { $, $$ } from "./dom.js";
import { celebrate } from "./effects.js";
import { events } from "./live.js";
import { loadPieces } from "./page.js";
import "./sending.js";

const PAGE_MS = 8000;
const MOMENT_MS = 6000;
const ODDS_MS = 10000;

let page = 0;
function showPage() {
  const list = $("[data-paged]");
  if (!list) return;
  const size = Number(list.dataset.paged);
  const pages = Math.max(1, Math.ceil(list.children.length / size));
  page %= pages;
  [...list.children].forEach((item, index) => item.classList.toggle("off-page", Math.floor(index / size) !== page));
  $("#pages").textContent = pages > 1 ? `${page + 1} / ${pages}` : "";
}

const seen = new Set($$("[data-moment]").map((moment) => moment.dataset.moment));
const moments = [];
function queueMoments() {
  for (const moment of $$("[data-moment]").filter(({ dataset }) => !seen.has(dataset.moment))) {
    seen.add(moment.dataset.moment);
    const banner = document.createElement("div");
    banner.append(...moment.cloneNode(true).childNodes);
    if (moments.push(banner) === 1) nextMoment();
  }
  if (moments.length && !moments[0].isConnected) $("#moment")?.append(moments[0]);
}

function nextMoment() {
  $("#moment").replaceChildren(...moments.slice(0, 1));
  if (!moments.length) return;
  celebrate();
  // With a queue they go by faster, so that a big night's banner does not fall behind.
  setTimeout(() => (moments.shift(), nextMoment()), MOMENT_MS / Math.min(moments.length, 3));
}

if ($(".projector")) {
  let hadPodium = Boolean($("#podium"));
  events.addEventListener("after", () => {
    showPage();
    queueMoments();
    if ($("#podium") && !hadPodium) celebrate();
    hadPodium = Boolean($("#podium"));
  });
  showPage();
  setInterval(() => (page++, showPage()), PAGE_MS);
  setInterval(() => $("#odds") && loadPieces($("[data-load]").dataset.load), ODDS_MS);
}
