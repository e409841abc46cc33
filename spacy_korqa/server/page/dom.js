export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so that no text is ever read as HTML. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
