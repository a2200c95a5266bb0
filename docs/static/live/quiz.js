// A quiz question. Python wrote every reply into the page when the site was built.

// Make a Hint button show one more hint at each press.
live.giveHints = (button, show) => {
  const hints = JSON.parse(button.dataset.hints);
  let given = 0;
  button.addEventListener("click", () => show(hints[Math.min(given++, hints.length - 1)]));
};

document.querySelectorAll(".live-quiz").forEach((quiz) => {
  const reply = quiz.querySelector(".live-reply");
  const options = quiz.querySelectorAll(".live-option");
  const hint = quiz.querySelector("[data-hints]");

  function show(html, chosen) {
    options.forEach((option) => option.setAttribute("aria-pressed", option === chosen));
    reply.dataset.state = chosen?.dataset.state ?? "";
    reply.innerHTML = html;
  }
  for (const option of options) {
    option.addEventListener("click", () => {
      show(option.dataset.reply, option);
      if (option.dataset.state === "right") live.noteSolved(quiz.dataset.slug);
    });
  }
  if (hint) live.giveHints(hint, show);
});
