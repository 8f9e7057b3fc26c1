// A turn timer runs out only while one of the room's people can reach the server. So when one is
// about to, or the timers have stopped for want of a word, the page says that it is here.
import { connection } from "./live.js";
import { $ } from "./page.js";

setInterval(() => $(".panel .countdown.soon, [data-unattended]") && connection.send({ action: "here" }), 1000);
