// Downloads the game, and shows how far it has got. `?scene=side_on` plays data/side_on.rgs.

import { adoptCanvas, preparePage } from './canvas.js'

const cover = document.querySelector('#cover')
const bar = cover.querySelector('progress')
const message = cover.querySelector('[role=status]')
const button = cover.querySelector('button')
const samples = cover.querySelector('nav')
const nextFrame = () => new Promise(requestAnimationFrame)

const NO_DOWNLOAD = 'The game could not be downloaded, so check your connection and try again.'
const NO_SCENE = 'There is no such sample, but you can play one of these.'
const NO_WEBGL = 'The game needs WebGL 2, which this browser lacks or has turned off.'

/** A failure whose message is for the player. Any other gets a general sentence. */
class Refusal extends Error {}

const refuse = (sentence) => (cause) => {
  throw new Refusal(sentence, { cause })
}

const hasWebGl = () => Boolean(document.createElement('canvas').getContext('webgl2'))

async function get(path, ifMissing = NO_DOWNLOAD) {
  const response = await fetch(path).catch(refuse(NO_DOWNLOAD))
  if (!response.ok) throw new Refusal(response.status === 404 ? ifMissing : NO_DOWNLOAD)
  return response
}

async function downloadGame() {
  const game = await import('./pkg/executor_wasm.js')
  const response = await get('pkg/executor_wasm_bg.wasm')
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
  await game.default({ module_or_path: new Response(response.body.pipeThrough(counter), { headers }) })
  return game
}

/** Covers the game with one sentence, and perhaps a button. */
function say(sentence, label, onClick) {
  cover.hidden = false
  bar.hidden = true
  message.textContent = sentence
  button.hidden = !label
  button.textContent = label
  button.onclick = onClick
  button.focus()
}

/** Takes the cover away once the engine has drawn on its newest canvas. */
async function reveal(game) {
  const newest = () => document.querySelector('canvas:not([inert])')
  while (!newest()) await nextFrame()
  const canvas = newest()
  adoptCanvas(canvas)
  // A used canvas stays under the next. If it went, the engine would take the game to be hidden.
  addEventListener('pagehide', () => (canvas.inert = true))
  canvas.addEventListener('webglcontextlost', () => canvas.inert || waitForGraphics())
  while (!game.status().is_warm) await nextFrame()
  cover.hidden = true
  canvas.focus()
  game.begin()
}

// The engine cannot restore a context. But it stops, and later makes a new canvas, when it is told
// that the page has gone into the browser's back-and-forward cache and come out again.
function waitForGraphics() {
  const announce = (type) => dispatchEvent(new PageTransitionEvent(type, { persisted: true }))
  announce('pagehide')
  say('The game is paused, because the browser took its graphics away.', 'Continue', () => {
    if (!hasWebGl()) return say(NO_WEBGL, 'Reload', () => location.reload())
    say('Starting')
    announce('pageshow')
  })
}

async function play() {
  if (!hasWebGl()) throw new Refusal(NO_WEBGL)
  const scene = new URLSearchParams(location.search).get('scene') ?? 'scene'
  if (!/^[\w -]+(\/[\w -]+)*$/.test(scene)) throw new Refusal(NO_SCENE)
  const path = `data/${scene}.rgs`
  // These are small, so a mistake shows before the long download.
  await get(path, NO_SCENE)
  await get('data/resources.registry')
  const game = await downloadGame().catch(refuse(NO_DOWNLOAD))
  message.textContent = 'Starting'
  await game.main(path, innerWidth, innerHeight).catch(refuse('This scene could not be read.'))
  addEventListener('pageshow', (event) => event.persisted && reveal(game))
  await reveal(game)
}

preparePage()
play().catch((error) => {
  console.error(error, error.cause)
  const sentence = error instanceof Refusal ? error.message : 'The game could not start.'
  say(sentence, sentence === NO_SCENE ? '' : 'Try again', () => location.reload())
  samples.hidden = false
})
