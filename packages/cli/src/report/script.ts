/** What the page runs. It only shows, hides and marks what is there, and never turns text into markup. */
export const SCRIPT: string = String.raw`
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const [search, canvas, svg] = ["#search", ".canvas", "svg"].map(one);
const [chips, lanes, edges] = [".chip", ".lane", ".edge"].map(all);
const boxes = all(".box").map((element) => ({ element, ids: element.dataset.ids.split(" ") }));
const rows = all(".task").map((element) => {
  const parts = [...element.querySelectorAll(".name, .context, .reason, pre")];
  return { element, parts, id: element.id.slice(1), text: parts.map((part) => part.textContent).join("\n").toLowerCase() };
});
const isPressed = (button) => button?.getAttribute("aria-pressed") === "true";
const MOST_OPENED = 50;
let chosen;

function filter() {
  const query = search.value.trim().toLowerCase();
  const kinds = chips.filter(isPressed).map((chip) => chip.dataset.kind);
  const isNarrowed = Boolean(query || kinds.length || chosen);
  const found = rows.filter(({ element, id, text }) => {
    element.hidden = !(text.includes(query) && (!kinds.length || kinds.includes(element.dataset.kind)) && (!chosen || chosen.has(id)));
    return !element.hidden;
  });
  const ids = new Set(found.map(({ id }) => id));
  const onlyCritical = isPressed(one("#critical"));
  for (const box of boxes) box.element.classList.toggle("faint", isNarrowed && !box.ids.some((id) => ids.has(id)));
  for (const lane of lanes) lane.hidden = (isNarrowed && !ids.has(lane.dataset.id)) || (onlyCritical && !lane.classList.contains("critical"));
  one("#shown").textContent = isNarrowed ? found.length + " of " + rows.length + " match." : rows.length + " listed.";
  one("#clear").hidden = !isNarrowed;
  highlight(query ? found.slice(0, MOST_OPENED) : [], query);
}

function highlight(found, query) {
  const ranges = [];
  for (const { element, parts } of found) {
    element.open = true;
    for (const part of parts) {
      const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
      while (texts.nextNode() && ranges.length < 2000) {
        const node = texts.currentNode;
        const text = node.data.toLowerCase();
        for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length)) {
          ranges.push(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + query.length }));
        }
      }
    }
  }
  CSS.highlights?.set("found", new Highlight(...ranges.slice(0, 2000)));
}

function clear() {
  search.value = "";
  chosen = undefined;
  for (const chip of chips) chip.setAttribute("aria-pressed", false);
  filter();
}

function reveal() {
  const row = /^#t\d+$/.test(location.hash) && one(location.hash);
  if (!row) return;
  if (row.hidden) clear();
  row.open = true;
  row.scrollIntoView();
}

function go(id) {
  location.hash = "t" + id;
  reveal();
}

search.oninput = () => {
  filter();
  if (one("#tasks").getBoundingClientRect().top > innerHeight * 0.7) one("#tasks").scrollIntoView();
};
one("#clear").onclick = clear;
one("#expand").onclick = () => rows.forEach(({ element }) => (element.open ||= !element.hidden));
one("#collapse").onclick = () => rows.forEach(({ element }) => (element.open = false));
for (const button of all("[aria-pressed]")) {
  button.onclick = () => {
    button.setAttribute("aria-pressed", !isPressed(button));
    filter();
  };
}
for (const { element, ids } of boxes) {
  const choose = () => {
    if (ids.length === 1) return go(ids[0]);
    chosen = new Set(ids);
    filter();
    one("#tasks").scrollIntoView();
  };
  const trace = (on) => () => edges.forEach((edge) => edge.classList.toggle("near", on && edge.dataset.ends.split(" ").includes(ids[0])));
  element.onclick = choose;
  element.onkeydown = ({ key }) => key === "Enter" && choose();
  element.onpointerenter = trace(true);
  element.onpointerleave = trace(false);
}
onhashchange = reveal;
onkeydown = (event) => {
  if (event.key === "Escape") clear();
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
};

const size = svg.viewBox.baseVal;
let scale = 1;
function zoom(to) {
  const factor = Math.min(2, Math.max(0.02, to)) / scale;
  const [x, y] = [canvas.clientWidth / 2, canvas.clientHeight / 2];
  const middle = [(canvas.scrollLeft + x) * factor - x, (canvas.scrollTop + y) * factor - y];
  scale *= factor;
  svg.setAttribute("width", Math.floor(size.width * scale));
  canvas.scrollTo(...middle);
}
one("#zoom-in").onclick = () => zoom(scale * 1.3);
one("#zoom-out").onclick = () => zoom(scale / 1.3);
one("#zoom-fit").onclick = () => zoom(Math.min(1, canvas.clientWidth / size.width, canvas.clientHeight / size.height));
canvas.onpointermove = (event) => event.buttons === 1 && event.pointerType === "mouse" && canvas.scrollBy(-event.movementX, -event.movementY);
zoom(Math.max(0.75, Math.min(1, canvas.clientWidth / size.width)));
canvas.scrollTo(0, 0);
filter();
reveal();
`;
