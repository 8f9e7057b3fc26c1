// Before a box that gives far less than another is scored, the server may have a question.
// It is asked once in a turn, and with no answer from the server the box is scored.
import { $, $$ } from "./dom.js";
import { csrfToken } from "./forms.js";
import { holdOff } from "./taps.js";

const PATIENCE_MS = 1500;

const points = (box) => Number($("b", box.parentElement).textContent);

export function mayBeASlip(panel, { box, step }) {
  const { sureAt, sureFrom } = $("#game").dataset;
  const most = Math.max(...$$(".box:not(.done) [name=box]:enabled", panel).map(points));
  return Boolean(sureAt) && panel.askedAt !== step && most - points($(`[value=${box}]`, panel)) >= sureFrom;
}

/** Whether a question is now shown. */
export async function ask(panel, { player, step, box }) {
  const score = $("[value=score]", panel);
  holdOff(score, PATIENCE_MS);
  const options = { method: "POST", body: new URLSearchParams({ player, box }), headers: { "X-CSRFToken": csrfToken() } };
  const answer = await Promise.race([
    fetch($("#game").dataset.sureAt, options).then((response) => response.json()).catch(() => null),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  holdOff(score, answer?.question ? undefined : 0);
  if (!answer?.question) return false;
  Object.assign(panel, { askedAt: step, question: { ...answer, about: box } });
  showQuestion(panel);
  return true;
}

/** It stays while the box that it is about is picked. */
export function showQuestion(panel) {
  const { question, box, about } = panel.question ?? {};
  const stands = about && panel.askedAt === Number(panel.elements.step.value) && $(`[value=${about}]:checked`, panel);
  for (const line of $$(".sure", panel)) {
    line.textContent = stands ? question : "";
    line.parentElement.classList.toggle("asks", Boolean(stands));
  }
  for (const input of $$("[name=box]", panel)) input.parentElement.classList.toggle("richer", Boolean(stands) && input.value === box);
}
