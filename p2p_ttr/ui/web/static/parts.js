// Shows the parts that the peer sends. Only nodes that differ are touched, so focus, typed text,
// scrolling and running motion survive an update.

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * @param {Record<string, string | null>} parts
 * @param {boolean} fresh They are all that there is: the socket is new.
 */
export function showParts(parts, fresh) {
  for (const item of fresh ? document.querySelectorAll("[data-item]") : []) {
    if (!(item.id in parts)) item.remove();
  }
  for (const [name, html] of Object.entries(parts)) {
    if (html === null) {
      if (name.includes("/")) document.getElementById(name)?.remove();
    } else if (name === "title") {
      document.title = parse(document.body, html).textContent ?? "";
    } else {
      const holder = document.getElementById(name) ?? newItem(name);
      if (holder && shown.get(holder) !== html) {
        shown.set(holder, html);
        patchChildren(holder, parse(holder, html));
      }
    }
  }
}

/** @param {string} name */
function newItem(name) {
  const list = document.getElementById(name.slice(0, name.lastIndexOf("/")));
  if (!list) return null;
  const tag = list instanceof SVGElement ? "g" : list.matches("ol, ul") ? "li" : "div";
  const item = document.createElementNS(list.namespaceURI, tag);
  item.id = name;
  item.setAttribute("data-part", "");
  item.setAttribute("data-item", "");
  return list.appendChild(item);
}

/**
 * @param {Element} holder
 * @param {string} html
 */
function parse(holder, html) {
  const range = document.createRange();
  range.selectNodeContents(holder);
  return range.createContextualFragment(html);
}

/** @param {Node} node */
const keyOf = (node) => `${node.nodeName}#${node instanceof Element ? node.id : ""}`;

/**
 * @param {Element} old
 * @param {Node} wanted
 */
function patchChildren(old, wanted) {
  const spare = [...old.childNodes];
  const kept = [...wanted.childNodes].map((node) => {
    const place = spare.findIndex((each) => keyOf(each) === keyOf(node));
    return place < 0 ? node : patch(spare.splice(place, 1)[0], node);
  });
  for (const node of spare) node.remove();
  kept.forEach((node, place) => {
    if (old.childNodes[place] !== node) old.insertBefore(node, old.childNodes[place] ?? null);
  });
}

/**
 * A field follows the peer only when the peer's own value for it changes.
 * @param {ChildNode} old
 * @param {ChildNode} wanted
 */
function patch(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return old;
  }
  if (old instanceof HTMLInputElement && wanted instanceof HTMLInputElement) {
    const typing = old === document.activeElement && old.hasAttribute("data-live");
    if (old.defaultValue !== wanted.defaultValue && !typing) old.value = wanted.defaultValue;
    if (old.defaultChecked !== wanted.defaultChecked) old.checked = wanted.defaultChecked;
  } else if (old instanceof HTMLOptionElement && wanted instanceof HTMLOptionElement) {
    if (old.defaultSelected !== wanted.defaultSelected) old.selected = wanted.defaultSelected;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-part")) patchChildren(old, wanted);
  return old;
}
