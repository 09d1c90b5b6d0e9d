// Reloads the page when the site changes, and keeps the reader's place on it.
(() => {
  const { src, dataset } = document.currentScript;
  const PLACE = `preview ${location.pathname}`;
  let news = null;

  // The site's service worker would answer from its own copy, so the page is not told that it can have one.
  delete Navigator.prototype.serviceWorker;

  function say(text) {
    document.querySelector(".preview-status").textContent = text;
  }

  // A browser allows six connections to one server, so a tab holds one only while it is in view.
  function listen() {
    news?.close();
    if (document.hidden) return;
    news = new EventSource(new URL("news", src));
    news.onerror = () => say("Armsbook has stopped, so this page no longer follows the workbook.");
    news.onmessage = ({ data }) => {
      say(data === "busy" ? "Updating…" : "");
      if (data === "busy") return;
      if (data.startsWith(dataset.version)) {
        dispatchEvent(new CustomEvent("preview-version", { detail: data }));
      } else {
        news.close();
        keepPlace();
        location.reload();
      }
    };
  }

  const folds = () => [...document.querySelectorAll("main details")];
  const nameOf = (fold) => `${fold.closest("[id]")?.id} ${fold.firstElementChild.textContent}`;

  function keepPlace() {
    const place = {
      across: document.querySelector(".listing-rows")?.scrollLeft,
      down: scrollY,
      open: folds().filter((fold) => fold.open).map(nameOf),
    };
    sessionStorage.setItem(PLACE, JSON.stringify(place));
  }

  function returnToPlace() {
    const place = JSON.parse(sessionStorage.getItem(PLACE));
    sessionStorage.removeItem(PLACE);
    if (!place) return;
    for (const fold of folds()) if (place.open?.includes(nameOf(fold))) fold.open = true;
    // After the page has scrolled to the row that its address names.
    requestAnimationFrame(() => {
      document.querySelector(".listing-rows")?.scrollTo({ left: place.across });
      scrollTo({ top: place.down, behavior: "instant" });
    });
  }

  addEventListener("load", returnToPlace);
  addEventListener("pageshow", listen);
  addEventListener("pagehide", () => news?.close());
  document.addEventListener("visibilitychange", listen);
})();
