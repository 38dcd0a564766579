// The page's few habits. Text only ever enters the document as text, whoever wrote it.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

/**
 * Shows a message until it is dismissed, once however often it comes.
 * @param {string} text
 * @param {"problem" | "news"} kind
 */
export function notify(text, kind = "problem") {
  const list = document.querySelector("dialog[open] .notices") ?? find("notices", HTMLElement);
  if ([...list.children].some((shown) => shown.firstChild?.textContent === text)) return;
  const dismiss = make("button", { ariaLabel: "Dismiss", onclick: () => notice.remove() }, "×");
  const notice = make("p", { className: kind }, make("span", {}, text), dismiss);
  list.append(notice);
  if (list.children.length > 4) list.firstElementChild?.remove();
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Shows why a request has failed, if it does.
 * @param {Promise<unknown>} request
 */
export const report = (request) => void request.catch((error) => notify(reason(error)));

/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
