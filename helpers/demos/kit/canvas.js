// Shows the kernel's picture, and reports the pointer in fractions of that picture.
//
// While the kernel is busy, Jupyter keeps only the newest value of a trait. That is what stops a
// fast drag from building a backlog, but it means that each value must stand alone. So a gesture
// carries its own start, and the last few gestures travel together, lest a quick tap be lost.
const REMEMBERED = 8;

function render({ model, el }) {
  const image = document.createElement("img");
  image.draggable = false;
  image.alt = model.get("alt");
  el.classList.add("course-canvas");
  el.append(image);

  function show() {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("png")], { type: "image/png" }));
  }
  model.on("change:png", show);
  show();

  let held = null;

  function position(event) {
    const box = image.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const y = (box.bottom - event.clientY) / box.height;
    return [+x.toFixed(4), +y.toFixed(4)];
  }

  function report(changes) {
    const gesture = { ...held.gesture, ...changes };
    held.gesture = gesture;
    const earlier = model.get("gestures").filter(({ id }) => id !== gesture.id);
    model.set("gestures", [...earlier, gesture].slice(-REMEMBERED));
    model.save_changes();
  }

  image.onpointerdown = (event) => {
    if (held || event.button !== 0) return;
    image.setPointerCapture(event.pointerId);
    const start = position(event);
    const id = Math.random().toString(36).slice(2, 10);
    held = { down: event, gesture: { id, start, now: start, moved: false, done: false } };
  };

  image.onpointermove = (event) => {
    if (held?.down.pointerId !== event.pointerId) return;
    const travel = Math.hypot(event.clientX - held.down.clientX, event.clientY - held.down.clientY);
    const tremor = event.pointerType === "mouse" ? 3 : 8;
    if (held.gesture.moved || travel > tremor) report({ now: position(event), moved: true });
  };

  image.onpointerup = image.onpointercancel = (event) => {
    if (held?.down.pointerId !== event.pointerId) return;
    if (event.type === "pointerup" || held.gesture.moved) report({ done: true });
    held = null;
  };

  return () => {
    model.off("change:png", show);
    URL.revokeObjectURL(image.src);
  };
}

export default { render };
