// The network check: does a websocket get through?
import { $ } from "./dom.js";

const PATIENCE_MS = 5000;

function report(works) {
  $("#trying").hidden = true;
  $("#works").hidden = !works;
  $("#blocked").hidden = works;
}

const giveUp = setTimeout(report, PATIENCE_MS, false);
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/check/`);
socket.onerror = () => report(false);
socket.onmessage = () => {
  clearTimeout(giveUp);
  socket.onerror = null;
  report(true);
};
