// The contents mark the section that the reader is in.
const contents = document.querySelector("nav");
const entries = [...contents.querySelectorAll("ol a[href^='#']")];
function markPlace() {
  const top = entry => document.getElementById(entry.hash.slice(1)).getBoundingClientRect().top;
  const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const here = entries.findLast(entry => top(entry) < innerHeight * (isAtEnd ? 1 : 0.4)) ?? entries[0];
  for (const entry of entries) entry.ariaCurrent = entry === here ? "location" : null;
  contents.querySelector("summary span").textContent = here.textContent;
}
addEventListener("scroll", markPlace, { passive: true });
addEventListener("pageshow", markPlace);
contents.querySelector("ol").onclick = () => { contents.querySelector("details").open = false; };

// A playground carries every state with it. A control only picks the one to show.
const position = control => control.type === "checkbox" ? Number(control.checked) : control.value;
for (const form of document.querySelectorAll(".playground form")) {
  const states = JSON.parse(form.querySelector("script").textContent);
  function show() {
    for (const element of form.querySelectorAll("[data-state]")) {
      const [controls, values] = states[element.dataset.state];
      const value = controls.reduce((within, name) => within[position(form.elements[name])], values);
      if (element.matches("path")) element.setAttribute("d", value);
      else if (element.matches("input")) element.ariaValueText = value;
      else element.textContent = element.dataset.value = value;
    }
  }
  for (const button of form.querySelectorAll("button")) {
    button.onclick = () => {
      button.value = (Number(button.value) + 1) % button.dataset.positions;
      show();
    };
  }
  form.oninput = show;
  form.onsubmit = () => false;
  form.querySelector("fieldset").disabled = false;
  addEventListener("pageshow", show);  // by then, the browser has put its controls back as they were
}
