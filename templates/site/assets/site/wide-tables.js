// A table wider than the screen says how many more columns it has.
(() => {
  "use strict";
  const { button } = Armsbook;

  /** @param {Element} scroller */
  function watch(scroller) {
    const headings = [...(scroller.querySelector("tr:not(.group, .detail)")?.children ?? [])];
    const beyond = () => {
      const edge = scroller.getBoundingClientRect().right + 2;
      return headings.filter((heading) => heading.getBoundingClientRect().right > edge);
    };
    function slide() {
      const name = headings[0].getBoundingClientRect();
      const next = beyond()[0]?.getBoundingClientRect().left;
      const start = Math.max(name.right, scroller.getBoundingClientRect().left);
      // A column wider than the room for it is passed a little at a time.
      scroller.scrollBy({ left: next === undefined ? -scroller.scrollLeft : Math.max(next - start, 100), behavior: "smooth" });
    }
    const hint = button("more-columns", { click: slide, hidden: true });
    function update() {
      const count = beyond().length;
      hint.hidden = scroller.scrollWidth <= scroller.clientWidth + 2;
      hint.textContent = count ? `${count} more column${count > 1 ? "s" : ""} →` : "← First columns";
      scroller.classList.toggle("runs-on", !hint.hidden && count > 0);
    }
    const place = scroller.matches(".listing-rows") && scroller.parentElement?.querySelector(".listing-count");
    if (place) place.append(hint);
    else scroller.before(hint);
    scroller.addEventListener("scroll", update, { passive: true });
    const sizes = new ResizeObserver(() => requestAnimationFrame(update));
    for (const part of [scroller, ...scroller.children]) sizes.observe(part);
  }

  document.querySelectorAll(".listing-rows, .chart, .lattice:not(.item-card *)").forEach(watch);
})();
