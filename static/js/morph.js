// Makes an element look like new HTML by changing only what differs, so that focus, typed text,
// scroll positions and a finger on a button all survive an update.

// What the reader has done, which the server knows nothing of.
const PAGES_OWN = ["open", "data-wary"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Morphs the page's elements that have the same ids as these. */
export function patch(elements) {
  for (const next of [...elements]) {
    const current = document.getElementById(next.id);
    if (current) morph(current, next);
  }
}

function morph(current, next) {
  if (current.nodeType !== Node.ELEMENT_NODE) {
    if (current.nodeValue !== next.nodeValue) current.nodeValue = next.nodeValue;
    return;
  }
  for (const name of new Set([...current.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (PAGES_OWN.includes(name) || value === current.getAttribute(name)) continue;
    if (value === null) current.removeAttribute(name);
    else current.setAttribute(name, value);
    if (name === "selected" || name === "checked") current[name] = value !== null;
  }
  morphChildren(current, next);
}

// A form's `id` property is shadowed by any field of that name, so ask for the attribute.
const kind = (node) => `${node.nodeName}#${node.getAttribute?.("id")}[${node.getAttribute?.("name")}]`;

function morphChildren(current, next) {
  const unused = [...current.childNodes];
  const pairs = [...next.childNodes].map((wanted) => {
    const index = unused.findIndex((node) => kind(node) === kind(wanted));
    return [index < 0 ? null : unused.splice(index, 1)[0], wanted];
  });
  unused.forEach((node) => node.remove());
  // Moving an element would blur it, so text is moved around elements, never the reverse.
  let cursor = current.firstChild;
  for (const [kept, wanted] of pairs) {
    if (kept?.nodeType === Node.ELEMENT_NODE) {
      while (cursor && cursor.nodeType !== Node.ELEMENT_NODE) {
        const text = cursor;
        cursor = cursor.nextSibling;
        text.remove();
      }
    }
    if (kept && kept === cursor) cursor = cursor.nextSibling;
    else current.insertBefore(kept ?? wanted, cursor);
    if (kept) morph(kept, wanted);
  }
}
