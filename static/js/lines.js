// Shares the lines about today's dice, or where there is no share sheet, copies them.
import { $, on, toast } from "./page.js";

on("click", "[data-lines]", (button) => {
  // eslint-disable-next-line no-restricted-properties -- without it, they are copied
  if (navigator.share) return navigator.share({ text: $("#lines").innerText }).catch(() => {});
  getSelection().selectAllChildren($("#lines"));
  if (document.execCommand("copy")) toast(button.dataset.lines);
});
