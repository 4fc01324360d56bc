// What any Fyrox game needs of the page round its canvas.

/** The engine draws at the size of the canvas's box, but leaves its picture at 300 by 150 pixels. */
export function adoptCanvas(canvas) {
  new ResizeObserver(([entry]) => {
    const pixels = entry.devicePixelContentBoxSize?.[0]
    const box = entry.contentRect
    canvas.width = pixels?.inlineSize ?? Math.round(box.width * devicePixelRatio)
    canvas.height = pixels?.blockSize ?? Math.round(box.height * devicePixelRatio)
  }).observe(canvas)
  // Only a canvas that has the focus hears keys.
  addEventListener('focus', () => canvas.focus())
}

/** The engine cancels every key and turn of the wheel that it hears, so it must not hear these. */
export function leaveShortcutsToBrowser() {
  const isShortcut = (event) =>
    /^(Tab$|F\d+$|Browser)/.test(event.key) ||
    ((event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Meta|Alt|Shift| )$/.test(event.key))
  for (const type of ['keydown', 'wheel']) {
    addEventListener(type, (event) => isShortcut(event) && event.stopPropagation(), { capture: true })
  }
}
