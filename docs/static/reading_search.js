// Sphinx quotes a hit from the whole page, menus and all, and links to the top of it.
// This quotes the passage that matches best, and links to the section that holds it.

(() => {
  const PASSAGES = "p, dt, tr, pre, h1, h2, h3, h4, .live-option";
  const NOT_TEXT = "script, style, noscript, svg, nav, .headerlink, .live-run, .no-search";
  const LENGTH = 240;
  const stemmer = new Stemmer();

  function textOf(passage) {
    const parts = passage.matches("tr") ? [...passage.cells] : [passage];
    return parts.map((part) => part.textContent.replace(/\s+/g, " ").trim()).join(" · ");
  }

  function matches(text, stems) {
    const words = [...text.toLowerCase().matchAll(/[\p{Letter}\p{Number}_]+/gu)];
    return stems
      .map((stem) => words.find(([word]) => word.includes(stem) || hasStem(word, stem)))
      .filter(Boolean);
  }

  function hasStem(word, stem) {
    return word[0] === stem[0] && stemmer.stemWord(word) === stem;
  }

  // Most of the words wins. Then a heading goes before prose, and prose before code.
  function merit(passage, stems) {
    const found = matches(textOf(passage), stems).length;
    if (!found) return 0;
    if (passage.matches("h1, h2, h3, h4, dt")) return found + 0.5 + 0.4 / textOf(passage).length;
    return found + (passage.matches("pre") ? 0 : 0.25);
  }

  function bestPassage(scope, stems) {
    const passages = [...scope.querySelectorAll(PASSAGES)].filter((each) => !each.closest("td, th"));
    const merits = passages.map((passage) => merit(passage, stems));
    return passages[merits.indexOf(Math.max(...merits))];
  }

  function excerpt(text, stems) {
    const [first] = matches(text, stems);
    const wanted = text.length > LENGTH && first ? first.index - LENGTH / 2 : 0;
    const start = wanted > 0 ? text.indexOf(" ", wanted) + 1 : 0;
    const end = text.indexOf(" ", start + LENGTH);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  }

  Search.makeSearchSummary = (html, searchTerms, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const article = page.querySelector("article.bd-article");
    article.querySelectorAll(NOT_TEXT).forEach((each) => each.remove());
    const stems = [...searchTerms];
    const scope = page.getElementById(anchor.slice(1))?.closest("section") ?? article;
    const best = bestPassage(scope, stems);
    const section = best.closest("section");
    // A heading is already in the link, so quote what stands under it.
    const quoted = best.matches("h1, h2, h3, h4") ? (section.querySelector("p") ?? best) : best;

    const summary = document.createElement("p");
    summary.className = "context";
    summary.textContent = excerpt(textOf(quoted), stems);
    const heading = section?.querySelector(":scope > :is(h2, h3, h4)");
    if (!anchor && heading) Object.assign(summary.dataset, { id: section.id, of: textOf(heading) });
    return summary;
  };

  // Sphinx adds each summary to its hit some time after the link.
  function linkToSections() {
    for (const summary of document.querySelectorAll("#search-results .context[data-id]")) {
      const hit = summary.closest("li");
      const link = hit.querySelector("a");
      link.hash = summary.dataset.id;
      link.append(` > ${summary.dataset.of}`);
      delete summary.dataset.id;
      const same = [...hit.parentNode.querySelectorAll("a")].filter((a) => a.href === link.href);
      if (same.length > 1) hit.remove();
    }
  }

  const results = document.getElementById("search-results");
  new MutationObserver(linkToSections).observe(results, { childList: true, subtree: true });
})();
