// Names come from mission files, so they enter the page as text nodes and never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

export const paragraphs = (texts, className = "") => texts.map((text) => element("p", className, text));

// The key tells which button takes over the focus when this one is drawn anew.
export function button(key, className, onclick, ...children) {
  const node = Object.assign(element("button", className, ...children), { onclick });
  node.dataset.key = key;
  return node;
}

export function keepingFocus(draw) {
  const before = document.activeElement;
  draw();
  if (before.isConnected && !before.disabled) return;
  // If the button has gone, no other gets the focus: one more Enter would play something that nobody chose.
  const same = [...document.querySelectorAll("[data-key]")].find((node) => node.dataset.key === before.dataset.key);
  (same ?? $("choices")).focus({ preventScroll: true });
}

export function showTip(title, ...texts) {
  $("tip").replaceChildren(element("b", "", title), ...paragraphs(texts));
}

export function clearMessages() {
  $("notice").replaceChildren();
  $("tip").replaceChildren();
}
