// Makes an answer print on one sheet, in the largest type that fits.

// What A4 and Letter paper both have inside the margins, in CSS pixels, with a little to spare.
const WIDTH = 695;
const HEIGHT = 930;
const SMALLEST = 0.3;

export function printOnOneSheet(answer) {
  addEventListener("beforeprint", () => {
    answer.classList.add("printing");
    const layouts = [];
    for (let zoom = 1; zoom >= SMALLEST; zoom -= 0.05) layouts.push(...[1, 2, 3].map((columns) => ({ zoom, columns })));
    const { zoom } = layouts.find((layout) => fits(answer, layout)) ?? layouts.at(-1);
    answer.style.zoom = zoom;
  });
  addEventListener("afterprint", () => {
    answer.classList.remove("printing");
    answer.removeAttribute("style");
  });
}

function fits(answer, { zoom, columns }) {
  Object.assign(answer.style, { zoom: 1, width: `${WIDTH / zoom}px`, columnCount: columns });
  const room = WIDTH / zoom / columns;
  const tooWide = [...answer.querySelectorAll("table")].some((table) => table.getClientRects()[0].width > room + 1);
  return !tooWide && answer.offsetHeight * zoom <= HEIGHT;
}
