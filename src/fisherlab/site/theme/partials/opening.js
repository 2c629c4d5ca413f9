{
  const root = document.documentElement;
  root.className = "js";
  new MutationObserver((_, observer) => {
    if (!document.body) return;
    observer.disconnect();
    try {
      document.body.dataset.mdColorScheme = localStorage.fisherlabColours ?? "auto";
    } catch {
      // A sandboxed frame has no storage.
    }
  }).observe(root, { childList: true });

  // The stylesheet's own font is decoded only after a first layout, which is then done again.
  const { font } = document.currentScript.dataset;
  const face = font && new FontFace("Early Maths", `url("${font}")`, { display: "block" });
  if (face) {
    document.fonts.add(face);
    root.style.setProperty("--fl-maths", "Early Maths");
  }
  const decoded = face && face.load().catch(() => {});

  // A reader who starts at the top gets that first, and the rest in the next frame.
  const [arrival] = performance.getEntriesByType("navigation");
  if (face && arrival?.type === "navigate" && !/[?#]/.test(arrival.name + location)) {
    root.classList.add("waiting", "opening");
    const showAll = () => root.classList.remove("waiting", "opening");
    Promise.race([decoded, new Promise((enough) => setTimeout(enough, 1500))]).then(() => {
      root.classList.remove("waiting");
      requestAnimationFrame(() => setTimeout(showAll));
    });
    addEventListener("load", showAll);
  }
}
