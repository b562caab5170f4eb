// Keeps the zoom button in a corner where it covers the least of the whole board.

const CORNERS = ["bottom left", "bottom right", "top left", "top right"];
const CITY_WEIGHT = 10; // against a track, whose box is mostly empty

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, width) * Math.max(0, height);
}

/** @param {Element} stage */
export function placeZoomButtons(stage) {
  const buttons = stage.querySelector(".zoom");
  const size = buttons?.getBoundingClientRect().height;
  if (!buttons || !size || stage.matches(".zoomed")) return;
  const frame = stage.getBoundingClientRect();
  const drawn = [...stage.querySelectorAll(".ring, .name, .cars")].map((each) => ({
    box: each.getBoundingClientRect(),
    weight: each.matches(".cars") ? 1 : CITY_WEIGHT,
  }));
  /** @param {string} corner */
  const covered = (corner) => {
    const x = corner.endsWith("left") ? frame.left : frame.right - size;
    const y = corner.startsWith("top") ? frame.top : frame.bottom - size;
    const button = new DOMRect(x, y, size, size);
    return drawn.reduce((sum, { box, weight }) => sum + weight * overlap(button, box), 0);
  };
  // It stays where it is unless another corner is better.
  const corners = [buttons.getAttribute("data-corner") ?? CORNERS[0], ...CORNERS];
  const costs = corners.map(covered);
  buttons.setAttribute("data-corner", corners[costs.indexOf(Math.min(...costs))]);
}
