// Making and finding elements. Text only ever becomes a text node, so none can be taken for markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * An element of `page.html`.
 * @template {HTMLElement} [Type=HTMLElement]
 * @param {string} id @param {new () => Type} [type]
 * @returns {Type}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {Type} */ (element);
}

/** Unchanged text is left alone, so that it can be selected, and is not announced again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  const button = byId(id);
  button.addEventListener("click", action);
  return button;
}

/** @param {string} color @param {string} className */
export function colored(color, className) {
  const element = create("span", { className });
  element.style.background = color;
  return element;
}
