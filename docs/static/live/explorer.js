// An explorer. Its sliders are the notebook's own; this stands in for the kernel behind them.
live.painter = new live.Python(); // not the exercises', where a learner's loop may be running

document.querySelectorAll(".live-explorer").forEach(async (explorer) => {
  const { name, controls, readings } = explorer.dataset;
  const stage = explorer.querySelector(".live-stage");
  const note = explorer.querySelector("[role=status]");
  if (location.protocol === "file:") {
    return live.painter.load(name).catch((error) => (note.textContent = error.message));
  }
  const view = { picture: stage.innerHTML, readings: JSON.parse(readings) };
  const state = { ...JSON.parse(controls), view };
  let redraw, drawn, isDrawing, hasMoved;

  // Moves made during a drawing are skipped, all but the last.
  async function follow() {
    if (isDrawing) return;
    isDrawing = true;
    if (!hasMoved) note.textContent = "Starting Python. The first time, this downloads it.";
    explorer.classList.toggle("live-stale", !hasMoved);
    try {
      while (drawn !== state.positions) {
        drawn = state.positions;
        state.view = await live.painter.call(name, "view", drawn);
        redraw();
      }
      hasMoved = true;
      note.textContent = "";
      explorer.classList.remove("live-stale");
    } catch (error) {
      note.textContent = error.message;
      hasMoved = false;
      explorer.classList.add("live-stale");
    }
    isDrawing = false;
  }

  const model = {
    get: (key) => state[key],
    set: (key, value) => (state[key] = value),
    on: (_event, listener) => (redraw = listener),
    save_changes: follow,
  };
  const { default: sliders } = await import(new URL("_static/live/sliders.js", live.root));
  stage.replaceChildren();
  sliders.render({ model, el: stage });
  const rows = [...stage.children].slice(0, state.sliders.length);
  stage.prepend(live.element("div", { className: "live-sliders" }, ...rows), note);
  // A head start, as the hand reaches a slider. The move itself reports any failure.
  stage.addEventListener("focusin", () => live.painter.load(name).catch(() => {}));
});
