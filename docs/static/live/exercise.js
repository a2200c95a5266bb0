// An exercise: a box for code, which prlab's own checker judges in a worker.
live.judge = new live.Python();

document.querySelectorAll(".live-exercise").forEach((exercise) => {
  const SECONDS = 30;
  const { slug } = exercise.dataset;
  const part = (selector) => exercise.querySelector(selector);
  const [box, check, stop, reply] = ["textarea", ".live-check", ".live-stop", ".live-reply"].map(part);
  const printout = (text) => live.element("pre", { tabIndex: 0 }, text);

  function fit() {
    box.rows = box.value.split("\n").length + 1; // for browsers without CSS's field-sizing
  }

  // Unlike setting the value, this can be undone.
  function type(text) {
    box.focus();
    document.execCommand("insertText", false, text);
  }

  function say(text) {
    reply.dataset.state = "";
    reply.replaceChildren(live.element("p", {}, text));
  }

  function show({ state, printed, error, chart, verdict }) {
    reply.dataset.state = state;
    reply.innerHTML = error ? "<p>✗ <strong>Your code stopped with an error.</strong></p>" : chart + verdict;
    if (error) reply.append(printout(error));
    if (printed) reply.prepend(printout(printed));
    if (state === "right") live.noteSolved(slug);
  }

  // Check gives way to Stop and back, and hands the keyboard's focus on.
  function swap(shown, hidden) {
    shown.hidden = false;
    if (document.activeElement === hidden) shown.focus();
    hidden.hidden = true;
  }

  async function run() {
    if (check.hidden) return;
    let timer;
    swap(stop, check);
    try {
      say("Starting Python. The first time, this downloads it.");
      await live.judge.load(slug);
      say("Running…");
      const tooLong = `Stopped after ${SECONDS} seconds. Is there a loop that never ends?`;
      timer = setTimeout(() => live.judge.stop(tooLong), SECONDS * 1000);
      show(await live.judge.call(slug, "attempt", box.value));
    } catch (error) {
      say(error.message);
    } finally {
      clearTimeout(timer);
      swap(check, stop);
    }
  }

  box.value = live.store.get(`code.${slug}`) ?? box.defaultValue;
  fit();
  box.addEventListener("input", () => {
    live.store.set(`code.${slug}`, box.value);
    fit();
    live.judge.load(slug).catch(() => {}); // a head start; Check reports any failure
  });
  // Tab is left alone, so that the keyboard can always leave the box. Enter indents instead.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.shiftKey || event.ctrlKey || event.metaKey) return run();
    const line = box.value.slice(0, box.selectionStart).split("\n").pop();
    type(`\n${line.match(/^ */)[0]}${/^[^#]*:\s*$/.test(line) ? "    " : ""}`);
  });
  check.addEventListener("click", run);
  stop.addEventListener("click", (event) => {
    if (event.detail < 2) live.judge.stop("Stopped."); // not the end of a double click on Check
  });
  part(".live-reset").addEventListener("click", () => {
    if (box.value === box.defaultValue || !confirm("Replace your code with the empty exercise?")) return;
    box.select();
    type(box.defaultValue);
    reply.replaceChildren();
  });
  live.giveHints(part("[data-hints]"), (html) => (part(".live-hints").innerHTML = html));
  part("[data-solution]").addEventListener("click", ({ currentTarget: button }) => {
    const solution = part(".live-solution");
    solution.innerHTML = solution.innerHTML ? "" : button.dataset.solution;
    solution.querySelector("pre")?.setAttribute("tabindex", 0);
    button.setAttribute("aria-expanded", Boolean(solution.innerHTML));
  });
});
