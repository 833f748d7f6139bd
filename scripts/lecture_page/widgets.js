// Show the widgets only once their models have come from the kernel.
//
// Voilà shows them at once. ipywidgets then looks for each model every 100 ms, and gives up after
// 2 s without a last look. A model that comes during the last pause, which a busy machine makes
// long, is "not found" for good.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const OUTPUTS = 'script[type="application/vnd.voila.cell-output+json"]';

const held = [...document.querySelectorAll(OUTPUTS)]
  .map((script) => ({ script, place: script.parentElement, output: JSON.parse(script.text) }))
  .filter(({ output }) => output.data?.[WIDGET]);
for (const { script } of held) script.remove();

async function show(app) {
  const manager = await app.widgetManagerPromise.promise;
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
  for (const { place, output } of held) {
    const renderer = manager.rendermime.createRenderer(WIDGET);
    renderer.addClass("jp-OutputArea-output");
    renderer.constructor.attach(renderer, place);
    renderer.renderModel(output);
  }
}

// Voilà has no event for its start, but it does announce itself under this name.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    show(app);
  },
});
