// Best laps in the browser's storage.

const assert = require('node:assert/strict')
const { Tab } = require('../web-check-tab.cjs')

function fillStorage() {
  for (let size = 2 ** 23, count = 0; size >= 1; ) {
    try {
      localStorage[count++] = 'x'.repeat(size)
    } catch {
      size /= 2
    }
  }
}

function blockStorage() {
  Object.defineProperty(window, 'localStorage', {
    get() {
      throw new DOMException('Access is denied for this document.', 'SecurityError')
    },
  })
}

module.exports = {
  async 'a lap is the best after a reload, and a damaged one is set aside'(browser) {
    const tab = await Tab.open(browser)
    await tab.play('sprint')
    assert.equal((await tab.afterFrames(2)).best, undefined)
    const best = await tab.finishLap()
    await tab.afterFrames(5)
    await tab.shoot('3-finished')

    await tab.play('sprint')
    assert.equal((await tab.afterFrames(2)).best, best)
    await tab.driveUntil('the best lap running', (now) => now.ghost > 0)
    await tab.until('the best lap leading', (now) => now.ghost > now.player + 2)
    await tab.shoot('4-reloaded')
    assert.deepEqual(tab.warnings, [])

    await tab.page.evaluate(() => Object.keys(localStorage).forEach((key) => (localStorage[key] = '?')))
    await tab.play('sprint')
    await tab.finishLap()
    await tab.close(/set aside/)
  },

  async 'with full storage the game goes on'(browser) {
    const tab = await Tab.open(browser, { prepare: fillStorage })
    await tab.play('sprint')
    await tab.finishLap()
    await tab.close(/full or blocked/)
  },

  async 'with blocked storage the game goes on'(browser) {
    const tab = await Tab.open(browser, { prepare: blockStorage })
    await tab.play('sprint')
    await tab.finishLap()
    await tab.afterFrames(5)
    await tab.shoot('5-not-saved')
    await tab.close(/full or blocked/)
  },
}
