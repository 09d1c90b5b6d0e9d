// What every page needs: a copy for offline use, and a theme that works by keyboard and screen reader.
(() => {
  const root = new URL("..", document.currentScript.src);
  const game = document.querySelector(".game");

  function keepOffline() {
    // A page opened from a file may not load a manifest, and needs no copy.
    if (location.protocol === "file:") return;
    const href = new URL("manifest.webmanifest", root);
    document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href }));
    const workers = navigator.serviceWorker;
    if (!workers) return;
    workers.addEventListener("message", ({ data }) => offerNewTables(data.versions));
    workers.startMessages();
    workers.ready.then(() => document.querySelector(".version")?.append(" · saved for offline use"));
    // With no signal both fail, and the copy that is already kept stays in use.
    workers.register(new URL("sw.js", root)).catch(() => {});
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) workers.ready.then((registration) => registration.update()).catch(() => {});
    });
  }

  // A page left open keeps the tables that it came with.
  function offerNewTables(versions) {
    const version = versions[decodeURIComponent(location.pathname.split("/").at(-2))];
    if (!game || version === game.dataset.version || document.querySelector(".newer")) return;
    const notice = Object.assign(document.createElement("p"), { className: "newer", role: "alert" });
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Reload" });
    button.addEventListener("click", () => location.reload());
    notice.append("The tables have changed. ", button);
    game.prepend(notice);
  }

  function nameThemeControls() {
    document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
    for (const list of document.querySelectorAll("nav[aria-expanded]")) list.removeAttribute("aria-expanded");
    for (const [id, name] of [["__drawer", "Menu"], ["__search", "Search"]]) {
      const label = document.querySelector(`.md-header__button[for="${id}"]`);
      if (label) Object.assign(label, { tabIndex: 0, role: "button", ariaLabel: name });
    }
    // What scrolls sideways must be within reach of the arrow keys.
    for (const wide of document.querySelectorAll(".md-typeset pre, .md-typeset__scrollwrap")) wide.tabIndex = 0;
  }

  // The theme searches as each key comes up, which misses pasted, spoken and composed text, and is slow on
  // the first letter where a table is long.
  function searchAfterAPause() {
    const box = document.querySelector(".md-search__input");
    let timer;
    box?.form.addEventListener("keyup", (event) => event.isTrusted && event.stopPropagation(), true);
    box?.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => box.dispatchEvent(new KeyboardEvent("keyup")), 150);
    });
  }

  function showCurrentPage() {
    const current = document.querySelector(".game-pages [aria-current]");
    if (!current) return;
    const strip = current.parentElement;
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
  }

  nameThemeControls();
  searchAfterAPause();
  showCurrentPage();
  addEventListener("load", keepOffline);
})();
