// For the pages beside a room or a night, such as the rules or a review. Asking counts as being
// there, and when a new game begins for this device, the page goes to it.
import { $ } from "./page.js";
import { changeScreen } from "./taps.js";

const ASK_MS = 2000;
const banner = $("#follow");
let known;

async function ask() {
  const response = await fetch(banner.dataset.followAt).catch(() => null);
  if (response?.status === 404) return;
  const answer = response?.ok && (await response.json().catch(() => null));
  if (answer) show(answer);
  setTimeout(ask, ASK_MS);
}

function show({ game, page, yours }) {
  if (game && known !== undefined && game !== known) location.assign(page);
  known = game;
  const hidden = !game || "quietly" in banner.dataset;
  if (hidden !== banner.hidden) changeScreen(() => (banner.hidden = hidden));
  $("a", banner).href = page ?? "#";
  $("[data-yours]", banner).hidden = !yours;
}

ask();
