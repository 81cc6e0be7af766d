// These helpers find and make elements. Text always goes in as text, and never as HTML.

export function find<Found extends Element = HTMLElement>(
  selector: string,
  parent: ParentNode = document,
): Found {
  const found = parent.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Replaces the children only if they differ, so that a screen reader does not repeat them. */
export function fill(parent: Element, children: Element[]): void {
  const isSame = (child: Element, index: number) => child.isEqualNode(parent.children.item(index));
  if (children.length === parent.children.length && children.every(isSame)) return;
  parent.replaceChildren(...children);
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("dialog[open]") !== null;
}
