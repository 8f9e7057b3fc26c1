// The linters refuse what an old iPhone lacks, and nothing that it has.
import { ESLint } from "eslint";
import assert from "node:assert/strict";
import test from "node:test";
import stylelint from "stylelint";

const eslint = new ESLint();
const faultsInScript = async (code) => (await eslint.lintText(`const form = document.forms[0]; form.reset(); ${code}`))[0].errorCount;
const faultsInStyle = async (code) => (await stylelint.lint({ code })).results[0].warnings.length;

const TOO_NEW = [
  [faultsInScript, "form.requestSubmit()", "form.submit()"],
  [faultsInScript, "form.onsubmit = ({ submitter }) => submitter", "form.onsubmit = ({ target }) => target"],
  [faultsInScript, "form.inert = true", "form.hidden = true"],
  [faultsInScript, "structuredClone({})", "JSON.stringify({})"],
  [faultsInScript, "[1].at(-1)", "[1].slice(-1)"],
  [faultsInScript, "AbortSignal.timeout(1)", "new AbortController()"],
  [faultsInScript, "/(?<=a)b/.test('')", "/(?:a)b/.test('')"],
  [faultsInScript, "form.matches('p:has(b)')", "form.matches('p:is(b)')"],
  [faultsInStyle, "p:has(b) { top: 0 }", "p:is(b) { top: 0 }"],
  [faultsInStyle, "@container (width: 1px) { p { top: 0 } }", "@media (width: 1px) { p { top: 0 } }"],
  [faultsInStyle, "@media (width < 1px) { p { top: 0 } }", "@media (max-width: 1px) { p { top: 0 } }"],
  [faultsInStyle, "p { height: 100dvh }", "p { height: 100vh }"],
  [faultsInStyle, "p { & b { top: 0 } }", "p b { top: 0 }"],
  [faultsInStyle, "p { text-wrap: balance }", "p { aspect-ratio: 1 }"],
  [faultsInStyle, 'p::after { content: "x" / "" }', 'p::after { content: "x" }'],
];

for (const [faultsIn, tooNew, oldEnough] of TOO_NEW) {
  test(tooNew, async () => {
    assert.ok(await faultsIn(tooNew));
    assert.equal(await faultsIn(oldEnough), 0);
  });
}
