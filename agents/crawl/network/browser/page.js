// Runs in every page before the page's own scripts. The page can tamper with it, so nothing here guards anything.
(() => {
  const LONGEST_TIMER_MS = 3000;
  const LOAD_MORE =
    /^((load|show|view|see) (\d+ )?(more|older)( \p{L}+){0,2}|more (results|items|posts|stories|articles)|(点击|點擊)?(加载|加載|載入|查看|显示|顯示)更多\p{L}{0,4})$/iu;

  // Content that a timer will add shows neither in the DOM nor on the network. Only timers that are set while the page
  // loads, or just after we act on it, are waited for: a page that polls would never be done.
  let heedTimersUntil = Infinity;
  let lastTimerDue = 0;
  const heedTimers = () => (heedTimersUntil = performance.now() + 100);
  addEventListener("DOMContentLoaded", heedTimers);
  window.setTimeout = new Proxy(setTimeout, {
    apply(target, _, parameters) {
      const now = performance.now();
      const delay = Number(parameters[1]);
      if (now < heedTimersUntil && delay <= LONGEST_TIMER_MS) lastTimerDue = Math.max(lastTimerDue, now + delay);
      return Reflect.apply(target, window, parameters);
    },
  });

  const label = (control) => (control.textContent || control.value || "").replace(/[^\p{L}\d]+/gu, " ").trim();

  window.__paperroute = {
    // Sizes, not mutations: a clock or an animation changes the page for ever without adding to it.
    look: (selector) => ({
      size: `${document.getElementsByTagName("*").length} ${document.body?.textContent.length}`,
      busy: document.readyState === "loading" || performance.now() < lastTimerDue,
      found: selector !== null && document.querySelector(selector) !== null,
    }),

    loadMore() {
      heedTimers();
      const controls = [...document.querySelectorAll("button, a, [role=button], input[type=button]")].filter(
        (control) => LOAD_MORE.test(label(control)) && !control.disabled && control.checkVisibility(),
      );
      // A card may have a "show more" of its own; the list's comes after the last card, and before the page's margins.
      const inContent = controls.filter((control) => !control.closest("nav, aside, body > footer"));
      (inContent.at(-1) ?? controls.at(-1))?.click();
      for (const box of document.querySelectorAll("*")) {
        if (box.scrollHeight > box.clientHeight) box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
      }
    },
  };
})();
