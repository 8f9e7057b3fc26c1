// A page that shows a one-time link moves on once the link has been used or is too old.
import { $ } from "./page.js";

const ASK_MS = 2000;
const { oneTime, afterwards } = $("[data-one-time]").dataset;
const { pathname, search } = new URL(oneTime); // the link itself may name another of our addresses

async function ask() {
  const answer = await fetch(pathname + search, { method: "HEAD", redirect: "manual" }).catch(() => null);
  if (answer?.status === 403) location.replace(afterwards);
  else setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);
