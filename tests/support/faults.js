// Lists each piece of text in `root` that is cut, off screen, too small, broken in mid-word or on top of another,
// and each badge or die that is cut.
// A page that scrolls may go on downwards, and the cards may go on sideways inside their scroller.
({ root, leastPx, scrolls }) => {
  const faults = [];
  const placed = [];
  const walker = document.createTreeWalker(document.querySelector(root), NodeFilter.SHOW_TEXT);
  const boxesOf = (node, start, end) => {
    const range = document.createRange();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  const within = (box, frame) =>
    box.left >= frame.left - 1 && box.right <= frame.right + 1 && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility({ visibilityProperty: true })) continue;
    const fault = (what) => faults.push(`${what}: ${node.data}`);
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (size < leastPx) fault(`${size} px`);
    for (const word of element.closest(".name, .fit, h1, .ribbon, #last") ? [] : node.data.matchAll(/\S+/g)) {
      const tops = boxesOf(node, word.index, word.index + word[0].length).map((box) => box.top);
      if (new Set(tops).size > 1) fault("broken in mid-word");
    }
    for (const line of boxesOf(node, 0, node.length)) {
      const spare = (line.height - 0.8 * size) / 2; // a line's box is taller than its letters
      const box = { left: line.left, right: line.right, top: line.top + spare, bottom: line.bottom - spare };
      const isScrolled = scrolls && element.closest("#scroller");
      const screen = { left: 0, right: innerWidth, top: scrolls ? -Infinity : 0, bottom: scrolls ? Infinity : innerHeight };
      if (!isScrolled && !within(box, screen)) fault("off screen");
      for (let frame = element; frame !== document.body; frame = frame.parentElement) {
        if (isScrolled && frame.id === "scroller") break;
        const holds = frame.matches("td, th, li, section, button") || getComputedStyle(frame).overflow === "hidden";
        if (holds && !within(box, frame.getBoundingClientRect())) fault(`cut by ${frame.id || frame.tagName}`);
      }
      const meets = (other) =>
        box.left < other.right - 1 && other.left < box.right - 1 && box.top < other.bottom - 1 && other.top < box.bottom - 1;
      if (placed.some(meets)) fault("on top of other text");
      placed.push(box);
    }
  }
  for (const picture of document.querySelectorAll(`${root} :is(.badge, .face)`)) {
    const frame = picture.closest("#podium, #who, #throw, section:not(#cards), #moments");
    const isCut = frame && !within(picture.getBoundingClientRect(), frame.getBoundingClientRect());
    if (picture.checkVisibility() && isCut) faults.push(`cut by ${frame.id}: a ${picture.className}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return placed.length ? [...new Set(faults)] : ["there is no text"];
};
