// What this browser remembers. Each fact has a key of its own, so that two tabs never undo each other.
live.root = new URL("../..", document.currentScript.src);

live.store = (() => {
  const PREFIX = "prlab.";
  const unsaved = new Map(); // for this page alone, where storage is switched off or full
  const changed = () => document.dispatchEvent(new Event("live-change"));
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return null;
    }
  };
  addEventListener("storage", changed);
  addEventListener("pageshow", changed); // the Back button brings a page back as it was left

  return {
    get: (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key)),
    set(key, value) {
      unsaved.set(key, value);
      attempt(() => {
        localStorage.setItem(PREFIX + key, value);
        unsaved.delete(key);
      });
      changed();
    },
    clear() {
      unsaved.clear();
      const keys = attempt(() => Object.keys(localStorage)) ?? [];
      keys.filter((key) => key.startsWith(PREFIX)).forEach((key) => localStorage.removeItem(key));
      changed();
    },
    // Call `draw` now, and whenever something is stored.
    watch(draw) {
      document.addEventListener("live-change", draw);
      draw();
    },
  };
})();

live.isSolved = (slug) => Boolean(live.store.get(`solved.${slug}`));
live.noteSolved = (slug) => live.store.set(`solved.${slug}`, "1");

// An element whose children are other elements, or strings that stay text.
live.element = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
