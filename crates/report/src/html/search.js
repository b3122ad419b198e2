// Searches, sorts and pages each searchable table. Cells are only ever set as text.
"use strict";

const PAGE = 25;

/** @param {Element} figure */
function enliven(figure) {
  /** @type {string[][]} */
  const rows = JSON.parse(figure.querySelector("script")?.textContent ?? "[]");
  const texts = new Map(rows.map((row) => [row, row.join("\t").toLowerCase()]));
  const headings = [...figure.querySelectorAll("th")];
  const [back, next] = figure.querySelectorAll(".tools button");
  const [search, count, body] = [
    figure.querySelector("input"),
    figure.querySelector("output"),
    figure.querySelector("tbody"),
  ];
  if (!search || !count || !body) return;
  let [sorted, found, first] = [rows, rows, 0];

  /** @param {number} from */
  const show = (from) => {
    first = from;
    body.replaceChildren();
    for (const row of found.slice(first, first + PAGE)) {
      const line = body.insertRow();
      row.forEach((textContent, column) => {
        const className = headings[column].dataset.cells;
        Object.assign(line.insertCell(), { textContent, className });
      });
    }
    const last = first + body.rows.length;
    count.value = found.length ? `${first + 1}–${last} of ${found.length}` : "No match";
    back.toggleAttribute("disabled", first === 0);
    next.toggleAttribute("disabled", last === found.length);
  };

  const filter = () => {
    const words = search.value.toLowerCase().match(/\S+/g) ?? [];
    found = sorted.filter((row) => words.every((word) => texts.get(row)?.includes(word)));
    show(0);
  };

  headings.forEach((heading, column) =>
    heading.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const isNumber = heading.dataset.cells === "right";
      /** @type {(a: string, b: string) => number} */
      const order = isNumber ? (a, b) => Number(a) - Number(b) : new Intl.Collator().compare;
      // Blanks come last either way.
      sorted = [...rows].sort(
        (a, b) => Number(!a[column]) - Number(!b[column]) || sign * order(a[column], b[column]),
      );
      filter();
    }),
  );
  search.addEventListener("input", filter);
  back.addEventListener("click", () => show(first - PAGE));
  next.addEventListener("click", () => show(first + PAGE));
  filter();
}

document.querySelectorAll(".searchable").forEach(enliven);
