// The citation of one theorem, figure or other numbered part.
if (document.getElementById("cite")) {
  const fold = document.getElementById("cite");
  const choice = fold.querySelector("select");
  const boxes = [...fold.querySelectorAll("code")].map((box) => [box, box.textContent]);
  const show = () => {
    const { text, value } = choice.selectedOptions[0];
    for (const [box, whole] of boxes) {
      box.textContent = value ? box.dataset.part.replace("LABEL", text).replaceAll("ANCHOR", value) : whole;
    }
  };
  choice.addEventListener("change", show);

  // The list is filled only when wanted, since a first option sets Chrome's autofill laying out folds.
  const options = [new Option(choice.dataset.whole, "")];
  const fill = () => choice.length || choice.append(...options);
  fold.addEventListener("toggle", fill);

  for (const label of document.querySelectorAll("article :is(a.label, a.number)[href^='#']")) {
    if (!/\d/.test(label.textContent)) continue;
    const option = new Option(label.textContent, label.hash.slice(1));
    options.push(option);
    const place = label.closest(".theorem > .head, .definition > .head, figcaption");
    if (!place) continue;
    const link = Object.assign(document.createElement("a"), { className: "cite-part", href: "#cite" });
    link.textContent = document.getElementById("words").dataset.cite;
    link.setAttribute("aria-label", `${link.textContent} ${label.textContent}`);
    link.addEventListener("click", () => {
      fill();
      option.selected = fold.open = true;
      show();
    });
    const lastDownload = [...place.querySelectorAll(".take a")].at(-1);
    if (lastDownload) lastDownload.after(link);
    else place.append(link);
  }
  choice.closest("p").hidden = options.length === 1;
  if (fold.open) fill();
}
