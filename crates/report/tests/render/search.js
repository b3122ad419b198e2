// Uses the searchable table in the frame, and replaces the frame with what each step shows.
onload = () => {
  const page = document.querySelector("iframe").contentDocument;
  const [search, seen] = [page.querySelector("input"), []];
  const look = () => {
    const first = page.querySelector("td + td")?.textContent ?? "";
    seen.push(`${page.querySelector("output").value}: ${encodeURIComponent(first)}`);
  };
  const click = (label) => {
    [...page.querySelectorAll("button")].find((button) => button.textContent === label).click();
    look();
  };
  const type = (value) => {
    Object.assign(search, { value }).dispatchEvent(new Event("input"));
    look();
  };
  look();
  ["Next", "Rank", "Rank", "Gene"].forEach(click);
  ["g99 even", "<b>", "absent"].forEach(type);
  document.body.textContent = `Found:${seen.join("\n")}`;
};
