// Downloads the game, and shows how far it has got. `?scene=side_on` plays data/side_on.rgs.

const loading = document.querySelector('#loading')
const bar = loading.querySelector('progress')
const message = loading.querySelector('p')
const nextFrame = () => new Promise(requestAnimationFrame)

async function download(path) {
  const response = await fetch(path)
  if (!response.ok) throw new Error(`${path} is missing (${response.status}).`)
  // The length of a compressed reply says nothing about the bytes that come out of it.
  const isCompressed = response.headers.has('Content-Encoding')
  const total = isCompressed ? 0 : Number(response.headers.get('Content-Length'))
  let received = 0
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length
      if (total) bar.value = received / total
      message.textContent = `Loading: ${(received / 1e6).toFixed(1)} MB`
      next.enqueue(chunk)
    },
  })
  const headers = { 'Content-Type': 'application/wasm' }
  return new Response(response.body.pipeThrough(counter), { headers })
}

// The engine draws at the size of the canvas's box, but leaves its picture at 300 by 150 pixels.
function fitPictureToBox(canvas) {
  new ResizeObserver(([entry]) => {
    const pixels = entry.devicePixelContentBoxSize?.[0]
    const box = entry.contentRect
    canvas.width = pixels?.inlineSize ?? Math.round(box.width * devicePixelRatio)
    canvas.height = pixels?.blockSize ?? Math.round(box.height * devicePixelRatio)
  }).observe(canvas)
}

async function play() {
  if (!document.createElement('canvas').getContext('webgl2')) {
    throw new Error('It needs WebGL 2, which this browser lacks or has turned off.')
  }
  const game = await import('./pkg/executor_wasm.js')
  await game.default({ module_or_path: download('pkg/executor_wasm_bg.wasm') })
  message.textContent = 'Starting'
  const scene = new URLSearchParams(location.search).get('scene') ?? 'scene'
  await game.main(`data/${scene}.rgs`, innerWidth, innerHeight)
  while (!document.querySelector('canvas')) await nextFrame()
  const canvas = document.querySelector('canvas')
  fitPictureToBox(canvas)
  while (game.status().frames < 2) await nextFrame()
  loading.remove()
  // Only a canvas that has the focus hears keys.
  canvas.focus()
  addEventListener('focus', () => canvas.focus())
}

play().catch((error) => {
  bar.remove()
  message.textContent = `The game could not start. ${error.message ?? error}`
})
