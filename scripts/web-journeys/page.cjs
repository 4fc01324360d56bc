// The page round the game: shortcuts, the loading screen, lost graphics and failures.

const assert = require('node:assert/strict')
const { Tab, site } = require('../web-check-tab.cjs')

/** Notes which keys the page cancels, and then cancels them all, so that none reloads it. */
function watchKeys() {
  window.cancelled = []
  const cancel = Event.prototype.preventDefault
  KeyboardEvent.prototype.preventDefault = function () {
    if (this.type === 'keydown') cancelled.push(this.code)
  }
  addEventListener('keydown', (event) => cancel.call(event), { capture: true })
}

/** Makes every covered frame take half a second or more, and notes how far the game has run when the cover goes. */
function slowFirstFrames() {
  const request = requestAnimationFrame
  const isCovered = () => !document.querySelector('#cover').hidden
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const end = performance.now() + (isCovered() ? 500 : 0)
      while (performance.now() < end);
      draw(now)
    })
  let game
  addEventListener('load', async () => (game = await import('/pkg/executor_wasm.js')))
  new MutationObserver(() => {
    if (!isCovered()) window.firstSeen ??= game.status().toJSON()
  }).observe(document, { subtree: true, attributeFilter: ['hidden'] })
}

module.exports = {
  async "the browser's shortcuts work, and the game's keys do not scroll the page"(browser) {
    const tab = await Tab.open(browser, { prepare: watchKeys })
    await tab.play('sprint')
    const shortcuts = ['F5', 'F12', 'Tab', 'Control+r', 'Control+l', 'Control+Equal', 'Meta+r', 'Alt+ArrowLeft']
    for (const key of [...shortcuts, 'Space', 'ArrowDown']) await tab.page.keyboard.press(key)
    const cancelled = await tab.page.evaluate(() => cancelled)
    const plain = cancelled.filter((code) => !/^(Control|Meta|Alt)/.test(code))
    assert.deepEqual(plain, ['Space', 'ArrowDown'])
    await tab.close()
  },

  async 'the countdown waits for slow first frames'(browser) {
    const tab = await Tab.open(browser, { prepare: slowFirstFrames })
    await tab.play('scene')
    const { seconds, countdown } = await tab.page.evaluate(() => firstSeen)
    console.log(`  ${seconds.toFixed(3)} s ran behind the loading screen`)
    assert.equal(countdown, 3)
    assert(seconds < 0.2)
    await tab.close()
  },

  async 'lost graphics pause the lap, and it goes on'(browser) {
    const tab = await Tab.open(browser)
    await tab.play('sprint')
    await tab.driveUntil('the lap starting', (now) => now.lap > 0)
    const canvas = tab.page.locator('canvas')
    await canvas.evaluate((it) => it.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext())
    await tab.page.getByText('The game is paused').waitFor()
    const { lap } = await tab.status()
    await tab.page.waitForTimeout(2000)
    await tab.shoot('page-lost')
    assert.equal((await tab.status()).lap, lap)
    await tab.page.getByRole('button', { name: 'Continue' }).click()
    await tab.uncovered()
    const resumed = await tab.status()
    assert(resumed.lap - lap < 1, `The lap went from ${lap} to ${resumed.lap}`)
    await tab.finishLap()
    await tab.shoot('page-restored')
    await tab.close()
  },

  async 'a wrong scene or a failed download gets one sentence, and links to the samples'(browser) {
    const { page } = await Tab.open(browser, { viewport: { width: 320, height: 568 } })
    const expect = async (query, sentence) => {
      await page.goto(`${site}/${query}`)
      await page.getByRole('link', { name: 'sprint' }).waitFor()
      assert.match(await page.getByRole('status').innerText(), sentence)
      assert(await page.locator('#cover').evaluate((it) => it.scrollWidth <= innerWidth))
    }
    for (const scene of ['nowhere', '', '../scene', '<b>'.repeat(99)]) {
      await expect(`?scene=${scene}`, /^There is no such sample/)
    }
    for (const file of ['executor_wasm.js', 'executor_wasm_bg.wasm', 'scene.rgs', 'resources.registry']) {
      await page.route(`**/${file}`, (route) => route.abort())
      await expect('', /^The game could not be downloaded/)
      await page.unrouteAll()
    }
    await page.route('**/scene.rgs', (route) => route.fulfill({ body: 'no scene' }))
    await expect('', /^This scene could not be read/)
    await page.getByRole('link', { name: 'sprint' }).click()
    await page.waitForURL('**/?scene=sprint')
  },
}
