// Sends the moves of a turn: over the socket if that is delivering, and else by POST.
import { $ } from "./dom.js";
import { connection, events } from "./live.js";
import { toast } from "./page.js";
import { post } from "./sending.js";

const RETRY_MS = 2000;

let awaited = null;
let quietPosts = Promise.resolve();

const postMove = (move) => post($("#live").dataset.moves, JSON.stringify(move), { "Content-Type": "application/json" });

/** `unanswered` says whether the page still looks as it did when the move was sent. */
export function sendMove(move, unanswered) {
  awaited = move;
  if (!connection.send(move)) return postAndShow(move);
  // The move names its step, so it is made once even if both copies arrive.
  setTimeout(() => awaited === move && unanswered() && postAndShow(move), RETRY_MS);
}

async function postAndShow(move) {
  const answer = await postMove(move);
  if (answer.type === "error") showError(answer);
  await connection.poll();
}

/** For a lock or a picked box, which the next roll or score says again. Its failure is no news. */
export function sendQuietly(move) {
  if (awaited?.step !== move.step || awaited.player !== move.player) awaited = null;
  if (!connection.send(move)) quietPosts = quietPosts.then(() => postMove(move));
}

function showError({ code, message }) {
  // A move is stale when it has already been made, which needs no telling.
  if (code === "stale") return;
  toast(message);
  awaited = null;
}

events.addEventListener("error", ({ detail }) => awaited && showError(detail));
