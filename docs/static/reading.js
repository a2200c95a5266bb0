// Keeps a page legible on a narrow screen, and within reach of the keyboard. book.css has the looks.

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function wrap(content, className) {
  const box = element("div", { className });
  content.replaceWith(box);
  box.append(content);
  return box;
}

// Phones hide their scroll bars, so a box that holds more than it shows has to say so.
function announceOverflow(box, kind) {
  const cue = element("div", { className: "scroll-cue", ariaHidden: "true", hidden: true });
  box.before(cue);
  box.classList.add("scrolls");

  function update() {
    const beyond = box.scrollWidth - box.clientWidth;
    const goesOn = beyond - box.scrollLeft > 1;
    cue.hidden = beyond <= 1;
    cue.textContent = goesOn ? `Scroll for more of this ${kind} →` : "← Scroll back";
    box.classList.toggle("goes-on", goesOn);
    box.tabIndex = cue.hidden ? -1 : 0;
    box.role = cue.hidden ? null : "group";
    box.ariaLabel = cue.hidden ? null : `A wide ${kind}`;
  }

  update();
  box.addEventListener("scroll", update, { passive: true });
  const observer = new ResizeObserver(() => requestAnimationFrame(update));
  for (const each of [box, ...box.querySelectorAll(":scope > :is(img, table)")]) {
    observer.observe(each);
  }
}

function showEnlarged(image) {
  const dialog = element("dialog", { className: "enlarged", ariaLabel: "The figure, enlarged" });
  const frame = element("div", { tabIndex: 0, role: "group", ariaLabel: "Scroll to see it all" });
  const copy = element("img", { src: image.src, alt: image.alt });
  copy.style.setProperty("--drawn-width", `${image.naturalWidth}px`);
  frame.append(copy);
  dialog.append(element("button", { type: "button", textContent: "Close" }), frame);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

// A figure of several panels is drawn wider than this, and would shrink to half on a phone.
const WIDEST_SINGLE_PANEL = 600;

function prepareFigure(image) {
  const box = wrap(image, "figure-box");
  const width = Number(image.getAttribute("width"));
  if (width > WIDEST_SINGLE_PANEL) image.style.setProperty("--legible-width", `${0.8 * width}px`);
  announceOverflow(box, "figure");
  const button = element("button", {
    type: "button",
    className: "enlarge",
    textContent: "Enlarge",
    ariaLabel: `Enlarge: ${image.alt}`,
  });
  box.after(button);
  for (const each of [image, button]) each.addEventListener("click", () => showEnlarged(image));
}

// Printed sentences wrap. Printed columns, which are padded with spaces, would be jumbled by it.
function preparePrinted(printed) {
  const padded = printed.textContent.split("\n").filter((line) => /\S {2,}\S.* {2,}\S/.test(line));
  printed.classList.toggle("in-columns", padded.length > 1);
}

function prepareTable(table) {
  // The theme has put a box round the tables of the text, but not round those that code printed.
  const box = table.closest(".pst-scrollable-table-container") ?? wrap(table, "table-box");
  announceOverflow(box, "table");
}

const all = (selector) => document.querySelectorAll(`article.bd-article :is(${selector})`);
all("img:not(a img, .prlab-report img)").forEach(prepareFigure);
all("table").forEach(prepareTable);
all('math[display="block"]').forEach((math) => announceOverflow(wrap(math, "formula"), "formula"));
all(".cell_output pre").forEach(preparePrinted);
all("pre").forEach((text) => announceOverflow(text, "text"));

// The theme leaves a drawer open when one of its links leads to a place on the same page.
for (const drawer of document.querySelectorAll("dialog[id$='-sidebar-modal']")) {
  drawer.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    drawer.close();
    // Closing hands the focus back to the drawer's button. The reader wants to go on from the target.
    const target = document.getElementById(link.hash.slice(1));
    if (!target) return;
    target.tabIndex = -1;
    drawer.addEventListener("close", () => target.focus({ preventScroll: true }), { once: true });
  });
}

// Voice control needs a button's name to hold its visible text, which here includes "Ctrl+K".
document.querySelector(".search-button-field")?.removeAttribute("aria-label");
