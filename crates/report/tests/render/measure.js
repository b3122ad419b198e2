// Replaces the frames with a list of what is wrong in them.

// None of these can run a script or fetch anything, except by the link or the style checked below.
const ELEMENTS = `html head meta title style body h1 h2 nav ol ul li a main section p div figure
  figcaption table thead tbody tr th td small details summary pre svg rect path circle text`
  .split(/\s+/);

function* figureFaults(svg) {
  const box = svg.getBoundingClientRect();
  if (box.width < 100 || box.height < 30) yield "figure without size";
  const texts = [...svg.querySelectorAll("text")].map((text) => [
    text.textContent,
    text.getBoundingClientRect(),
  ]);
  for (const [index, [text, a]] of texts.entries()) {
    if (a.left < box.left || a.right > box.right || a.top < box.top || a.bottom > box.bottom) {
      yield `text outside its figure: ${text}`;
    }
    for (const [other, b] of texts.slice(index + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 0.5 && down > 0.5) yield `overlapping text: ${text} and ${other}`;
    }
  }
}

function canRequest(view) {
  const request = new view.XMLHttpRequest();
  request.open("GET", "data:,", false);
  try {
    request.send();
    return true;
  } catch {
    return false;
  }
}

function* pageFaults(view) {
  const page = view.document;
  const all = (selector) => page.querySelectorAll(selector);
  if (!page.querySelector("h1")) yield "no heading";
  for (const details of all("details")) details.open = true;
  if (page.documentElement.scrollWidth > page.documentElement.clientWidth) yield "page too wide";
  for (const svg of all("svg")) yield* figureFaults(svg);

  for (const link of all("a")) {
    const target = link.getAttribute("href");
    const sections = [...all("section")].filter((section) => `#${section.id}` === target);
    const heading = sections.length === 1 ? sections[0].querySelector("h2").textContent : null;
    if (heading !== link.textContent) yield `broken link: ${target}`;
  }
  // A searchable table brings its data and controls, and they all share one script.
  const searching = [...all(".searchable :is(script, noscript, input, button, output)")];
  if (searching.length) searching.push(page.body.lastElementChild);
  for (const element of all("*")) {
    const isKnown = ELEMENTS.includes(element.localName) || searching.includes(element);
    if (!isKnown) yield `foreign element: ${element.localName}`;
    for (const name of element.getAttributeNames()) {
      if (/^(on|src|background)/.test(name)) yield `foreign attribute: ${name}`;
    }
  }

  for (const element of all("style, [style]")) {
    const style = element.getAttribute("style") ?? element.textContent;
    if (/url\(|@import/.test(style)) yield "style that fetches";
  }
  if (canRequest(view)) yield "no policy against requests";
}

onload = () => {
  const faults = [...document.querySelectorAll("iframe")].flatMap((frame) =>
    [...new Set(pageFaults(frame.contentWindow))].map((fault) => `${frame.width}: ${fault}\n`),
  );
  document.body.textContent = `Found:${faults.join("")}`;
};
