const [WIDTH, HEIGHT] = [1280, 720];
const SMALLEST_TEXT = 16;

// Fonts differ from one computer to the next, so each slide's text is fitted where it is shown.
function fit(body) {
  const overflows = () =>
    body.scrollHeight > body.clientHeight || body.scrollWidth > body.clientWidth;
  let size = parseFloat(getComputedStyle(body).fontSize);
  while (overflows() && size > SMALLEST_TEXT) body.style.fontSize = `${--size}px`;
}

// The pictures were drawn for one slider at a time, so moving one sends the others back.
function connectSliders(slide) {
  const sliders = [...slide.querySelectorAll("input")];
  const frameOf = (slider) => JSON.parse(slider.nextElementSibling.text)[slider.value];
  for (const moved of sliders) {
    moved.addEventListener("input", () => {
      for (const slider of sliders) {
        if (slider !== moved) slider.value = slider.defaultValue;
        slider.ariaValueText = slider.previousElementSibling.textContent = frameOf(slider).reading;
      }
      slide.querySelector(".stage").innerHTML = frameOf(moved).picture;
    });
    // After a drag, the arrow keys and a clicker turn the slides again.
    moved.addEventListener("pointerup", () => moved.blur());
  }
}

function printDeck(withNotes) {
  document.body.classList.toggle("with-notes", withNotes);
  print();
}

const actions = {
  speak: () => Reveal.getPlugin("notes").open(),
  print: () => printDeck(false),
  printNotes: () => printDeck(true),
};
for (const button of document.querySelectorAll("button[data-does]")) {
  button.addEventListener("click", () => {
    button.blur();
    actions[button.dataset.does]();
  });
}
addEventListener("afterprint", () => document.body.classList.remove("with-notes"));

document.body.classList.add("fitting");
document.querySelectorAll(".body").forEach(fit);
document.body.classList.remove("fitting");
document.querySelectorAll("[data-kind=explorer]").forEach(connectSliders);

Reveal.initialize({
  width: WIDTH,
  height: HEIGHT,
  margin: 0,
  maxScale: 4,
  center: false,
  hash: true,
  transition: "none",
  controlsTutorial: false,
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
