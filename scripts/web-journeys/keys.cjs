// The demo, played by keys.

const assert = require('node:assert/strict')
const { Tab } = require('../web-check-tab.cjs')

// Playwright keeps every page visible, so this does what a browser does to a hidden one.
function allowHiding() {
  const request = requestAnimationFrame
  let held = null
  window.requestAnimationFrame = (draw) => request((now) => (held ? held.push(draw) : draw(now)))
  Object.defineProperty(document, 'visibilityState', { get: () => (held ? 'hidden' : 'visible') })
  window.setHidden = (isHidden) => {
    held?.forEach((draw) => request(draw))
    held = isHidden ? [] : null
    document.dispatchEvent(new Event('visibilitychange'))
  }
}

module.exports = {
  async 'the marble answers a key, the rival runs, and a hidden tab pauses'(browser) {
    const tab = await Tab.open(browser, { prepare: allowHiding })
    await tab.play('scene')
    assert(Math.abs((await tab.afterFrames(5)).player) < 0.1)
    const { ghost } = await tab.driveUntil('the lap starting', (now) => now.lap > 0 && now.ghost > 0)
    await tab.shoot('1-race')
    await tab.until('the rival running', (now) => now.ghost > ghost + 3)

    await tab.page.evaluate(() => setHidden(true))
    const before = await tab.status()
    await tab.page.waitForTimeout(5000)
    // The game hears of it at once, and would make up for lost time before this returns.
    const lap = await tab.page.evaluate(async () => {
      const { status } = await import('./pkg/executor_wasm.js')
      setHidden(false)
      return status().lap
    })
    assert.equal(lap, before.lap)
    await tab.until('the lap going on', (now) => now.lap > lap + 0.5)

    await tab.page.setViewportSize({ width: 640, height: 300 })
    await tab.afterFrames(5)
    const size = await tab.page.locator('canvas').evaluate((it) => [it.width, it.clientHeight])
    assert.deepEqual(size, [640, 300])
    await tab.shoot('2-resized')
    await tab.close()
  },
}
