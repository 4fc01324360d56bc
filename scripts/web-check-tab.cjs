// What the journeys of scripts/web-check share.

const assert = require('node:assert/strict')

const [site, shots] = process.argv.slice(3)
const timeout = 180_000

/** A tab with the game in it, and what its console has said. */
class Tab {
  errors = []
  warnings = []

  /** `prepare` runs in the page before its scripts. The other options are for Playwright's `newContext`. */
  static async open(browser, { prepare, ...options } = {}) {
    const tab = new Tab()
    const context = await browser.newContext({ viewport: { width: 480, height: 270 }, ...options })
    context.setDefaultTimeout(timeout)
    if (prepare) await context.addInitScript(prepare)
    tab.page = await context.newPage()
    tab.page.on('pageerror', (error) => tab.errors.push(error.stack))
    tab.page.on('console', (line) => {
      const text = line.text()
      if (line.type() === 'error' || text.includes('[ERROR]')) tab.errors.push(text)
      if (text.includes('[WARNING]') && text.includes('GhostMove')) tab.warnings.push(text)
    })
    return tab
  }

  async play(scene) {
    await this.page.goto(`${site}/?scene=${scene}`)
    await this.uncovered()
  }

  uncovered() {
    return this.page.locator('#cover').waitFor({ state: 'hidden' })
  }

  status() {
    return this.page.evaluate(async () => {
      const game = await import('./pkg/executor_wasm.js')
      return { ...game.status().toJSON(), texts: game.texts().map((text) => text.toJSON()) }
    })
  }

  async until(what, isDone) {
    const deadline = Date.now() + timeout
    for (;;) {
      const status = await this.status()
      if (isDone(status)) return status
      assert(Date.now() < deadline, `Never saw ${what}: ${JSON.stringify(status)} ${this.errors}`)
      await this.page.waitForTimeout(50)
    }
  }

  /** Waits for a text of the game's, and gives its middle and its font's size in CSS pixels. */
  async find(words) {
    const isIt = ({ text }) => text === words
    await this.until(`"${words}"`, (now) => now.texts.some(isIt))
    // A panel is put in its place a tick after it appears.
    const { x, y, size } = (await this.afterFrames(1)).texts.find(isIt)
    const ratio = await this.page.locator('canvas').evaluate((it) => it.width / it.clientWidth)
    return { x: x / ratio, y: y / ratio, size: size / ratio }
  }

  async driveUntil(what, isDone) {
    await this.page.keyboard.down('w')
    const status = await this.until(what, isDone)
    await this.page.keyboard.up('w')
    return status
  }

  async afterFrames(count) {
    const { frames } = await this.status()
    return this.until('more frames', (now) => now.frames >= frames + count)
  }

  async finishLap() {
    return (await this.driveUntil('a finished lap', (now) => now.best > 0)).best
  }

  shoot(name) {
    return this.page.screenshot({ path: `${shots}/${name}.png` })
  }

  /** `warnings` has a pattern for each one that is expected. */
  async close(...warnings) {
    await this.afterFrames(5)
    assert.deepEqual(this.errors, [])
    assert.equal(this.warnings.length, warnings.length, this.warnings.join('\n'))
    warnings.forEach((pattern, index) => assert.match(this.warnings[index], pattern))
    await this.page.context().close()
  }
}

module.exports = { Tab, site }
