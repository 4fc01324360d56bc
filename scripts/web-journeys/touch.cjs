// A race on a phone, with the browser's own touch events.

const assert = require('node:assert/strict')
const { Tab } = require('../web-check-tab.cjs')

async function openPhone(browser, scene, viewport, deviceScaleFactor) {
  const tab = await Tab.open(browser, { viewport, deviceScaleFactor, hasTouch: true, isMobile: true })
  await tab.play(scene)
  // Playwright itself can only tap.
  const session = await tab.page.context().newCDPSession(tab.page)
  const fingers = new Map()
  const send = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
  const hand = {
    put(id, { x, y }) {
      const type = fingers.has(id) ? 'touchMove' : 'touchStart'
      fingers.set(id, { id, x, y })
      return send(type, [...fingers.values()])
    },
    async lift(id) {
      await send('touchEnd', [fingers.get(id)])
      fingers.delete(id)
    },
    async tap(words) {
      await hand.put(9, await tab.find(words))
      await hand.lift(9)
    },
  }
  return { tab, hand }
}

async function race(browser, name, viewport, ratio) {
  const { tab, hand } = await openPhone(browser, 'sprint', viewport, ratio)
  assert.equal(await tab.page.locator('canvas').evaluate((it) => it.width), viewport.width * ratio)
  const hint = await tab.find('Space: jump')
  assert(hint.size >= 15, `The hints are ${hint.size} CSS pixels high`)
  assert(!(await tab.status()).texts.some(({ text }) => text === 'Jump'))
  await tab.shoot(`touch-${name}-before`)

  const thumb = { x: 90, y: viewport.height - 80 }
  await hand.put(1, thumb)
  await hand.tap('Pause')
  await tab.find('Paused')
  await hand.tap('Pause')
  const { highest } = await tab.status()
  await hand.put(2, await tab.find('Jump'))
  await hand.put(1, { ...thumb, y: thumb.y - 70 })
  await tab.until('a running jump', (now) => now.highest > highest + 0.5 && now.player > 0.5)
  await hand.lift(2)
  await tab.shoot(`touch-${name}-racing`)
  await tab.until('a finished race', (now) => now.best > 0)
  await hand.lift(1)
  await tab.find('Watch Replay')
  await tab.shoot(`touch-${name}-results`)
  await hand.tap('Watch Replay')
  await hand.tap('Results')
  await tab.find('Watch Replay')
  await hand.tap('Retry')
  await tab.until('another try', (now) => Math.abs(now.player) < 0.1)
  await tab.close()
}

module.exports = {
  // A small phone, since software draws every one of its pixels.
  'upright at pixel ratio 3, a race is paused, finished, watched and retried': (browser) =>
    race(browser, 'upright', { width: 270, height: 480 }, 3),

  'and sideways': (browser) => race(browser, 'sideways', { width: 640, height: 320 }, 1),

  async 'a drag orbits'(browser) {
    const { tab, hand } = await openPhone(browser, 'camera_course', { width: 480, height: 270 }, 1)
    const { view } = await tab.afterFrames(2)
    await hand.put(1, { x: 260, y: 80 })
    await hand.put(1, { x: 340, y: 80 })
    await tab.until('the view turning right', (now) => now.view < view - 0.2)
    await tab.close()
  },
}
