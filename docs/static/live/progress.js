// Where the learner is: ticks, the summary, the routes' cards, and a Next link that follows the route.
(() => {
  const { course, store, element } = live;
  const all = (selector) => document.querySelectorAll(selector);
  const addressOf = (page) => new URL(`notebooks/${page}.html`, live.root).href;
  const linkTo = ({ page, title }) => element("a", { href: addressOf(page) }, title);
  const solvedIn = (lesson) => lesson.slugs.filter(live.isSolved).length;
  const isFinished = (lesson) => solvedIn(lesson) === lesson.slugs.length;
  const tally = (lesson) => `${solvedIn(lesson)} of ${lesson.slugs.length} solved${isFinished(lesson) ? " ✓" : ""}`;
  const lessonsOf = (route) => course.routes[route].map((number) => course.lessons[number]);
  const lessonAt = (address) =>
    Object.values(course.lessons).find(({ page }) => new URL(address).pathname.replace(/\.html$/, "").endsWith(`/notebooks/${page}`));
  const chosenRoute = () => (Object.hasOwn(course.routes, store.get("route")) ? store.get("route") : course.wholeCourse);

  // As prlab.progress() has it: the first unfinished lesson from the furthest one reached.
  function nextOn(route) {
    const lessons = lessonsOf(route);
    const furthest = Math.max(lessons.findLastIndex(solvedIn), 0);
    return [...lessons.slice(furthest), ...lessons].find((lesson) => !isFinished(lesson));
  }

  function summaryOf(route) {
    const lessons = lessonsOf(route);
    const next = nextOn(route);
    if (!next) return [`You have finished all ${lessons.length} lessons of the ${route} route.`];
    if (!lessons.some(solvedIn)) return ["You have not solved anything yet. Begin with ", linkTo(next), "."];
    const count = `${lessons.filter(isFinished).length} of the ${lessons.length} lessons`;
    const rule = ". A lesson is finished when its exercises and its quiz are all right, optional ones aside.";
    return [`You have finished ${count} of the ${route} route. Go on with `, linkTo(next), rule];
  }

  for (const panel of all(".live-progress")) {
    const select = panel.querySelector("select");
    select.addEventListener("change", () => store.set("route", select.value));
    panel.querySelector("button").addEventListener("click", () => {
      if (confirm("Forget everything that you have solved and typed on this site?")) store.clear();
    });
    store.watch(() => {
      const route = (select.value = chosenRoute());
      const rows = lessonsOf(route).filter(solvedIn).map((lesson) => element("li", {}, linkTo(lesson), `: ${tally(lesson)}`));
      const parts = [element("p", {}, ...summaryOf(route)), ...(rows.length ? [element("ul", {}, ...rows)] : [])];
      const summary = panel.querySelector(".live-summary");
      // A screen reader would read it out again at each key typed in an exercise.
      if (summary.innerHTML !== parts.map((part) => part.outerHTML).join("")) summary.replaceChildren(...parts);
    });
  }

  for (const card of all(".live-routes > li")) {
    const { route } = card.dataset;
    const link = card.querySelector("a");
    link.addEventListener("click", () => store.set("route", route));
    store.watch(() => {
      const lessons = lessonsOf(route);
      const next = nextOn(route);
      link.href = addressOf(next?.page ?? "index");
      const state = next ? `${lessons.filter(isFinished).length} finished. Go on with ${next.title}.` : "✓ Finished";
      card.querySelector(".live-solved").textContent = lessons.some(solvedIn) ? state : "";
    });
  }

  for (const way of all(".live-next")) {
    const here = lessonAt(location.href);
    store.watch(() => {
      const route = lessonsOf(chosenRoute()).includes(here) ? chosenRoute() : course.wholeCourse;
      const next = lessonsOf(route)[lessonsOf(route).indexOf(here) + 1];
      const index = linkTo({ page: "index", title: "index" });
      const onward = next
        ? [`Next on the ${route} route: `, linkTo(next), ". Or go back to the ", index, "."]
        : [`That is the end of the ${route} route. The `, index, " shows what you have solved."];
      way.replaceChildren(element("p", {}, `This lesson: ${tally(here)}`), element("p", {}, ...onward));
    });
  }

  for (const link of all(".bd-docs-nav a")) {
    const lesson = lessonAt(link.href);
    if (lesson) store.watch(() => link.classList.toggle("live-finished", isFinished(lesson)));
  }

  for (const item of all(".live[data-slug]")) {
    const mark = item.querySelector(".live-solved");
    store.watch(() => (mark.textContent = live.isSolved(item.dataset.slug) ? "✓ Solved" : ""));
  }

  // A link to the instructions for running a page also unfolds them.
  const unfold = () => (document.getElementById("run-it").open = true);
  all("a[href='#run-it']").forEach((link) => link.addEventListener("click", unfold));
  if (location.hash === "#run-it") unfold();
})();
