// What any Fyrox game needs of the page round its canvas.

/** Call this before the game starts. */
export function preparePage() {
  // The engine cancels every key and turn of the wheel that it hears, so it must not hear the browser's.
  for (const type of ['keydown', 'wheel']) {
    addEventListener(type, (event) => isShortcut(event) && event.stopPropagation(), { capture: true })
  }
  // When a browser's tools imitate a phone, this size ignores the pixel ratio, and every touch would
  // miss. Without it the engine multiplies by the ratio, as it does in Safari.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize
}

/** The engine draws at the size of the canvas's box, but leaves its picture at 300 by 150 pixels. */
export function adoptCanvas(canvas) {
  new ResizeObserver(([{ contentRect }]) => {
    canvas.width = Math.round(contentRect.width * devicePixelRatio)
    canvas.height = Math.round(contentRect.height * devicePixelRatio)
  }).observe(canvas)
  // Only a canvas that has the focus hears keys.
  addEventListener('focus', () => canvas.focus())
}

function isShortcut({ key, ctrlKey, metaKey, altKey }) {
  // A game may bind a modifier itself, and Space must jump while Ctrl is held to crouch.
  if (/^(Control|Meta|Alt|Shift| )$/.test(key)) return false
  return ctrlKey || metaKey || altKey || /^(Tab$|F\d+$|Browser)/.test(key)
}
