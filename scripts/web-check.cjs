// The steps of scripts/web-check.

const assert = require('node:assert/strict')
const { chromium } = require('playwright-core')

const [executablePath, site, shots] = process.argv.slice(2)
const timeout = 180_000

/** A tab with the game in it, and what its console has said. */
class Tab {
  errors = []
  warnings = []

  static async open(browser, prepare) {
    const tab = new Tab()
    const context = await browser.newContext({ viewport: { width: 480, height: 270 } })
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
    await this.page.locator('#loading').waitFor({ state: 'detached' })
  }

  status() {
    return this.page.evaluate(async () => {
      const { frames, player, ghost, lap, best } = (await import('./pkg/executor_wasm.js')).status()
      return { frames, player, ghost, lap, best }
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

const steps = {
  async 'the marble answers a key, the rival runs, and a hidden tab pauses'(browser) {
    const tab = await Tab.open(browser, allowHiding)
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
    const tab = await Tab.open(browser, () => {
      for (let size = 2 ** 23, count = 0; size >= 1; ) {
        try {
          localStorage[count++] = 'x'.repeat(size)
        } catch {
          size /= 2
        }
      }
    })
    await tab.play('sprint')
    await tab.finishLap()
    await tab.close(/full or blocked/)
  },

  async 'with blocked storage the game goes on'(browser) {
    const tab = await Tab.open(browser, () => {
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError')
        },
      })
    })
    await tab.play('sprint')
    await tab.finishLap()
    await tab.afterFrames(5)
    await tab.shoot('5-not-saved')
    await tab.close(/full or blocked/)
  },

  async 'a missing scene is named on the page'(browser) {
    const { page } = await Tab.open(browser)
    await page.goto(`${site}/?scene=nowhere`)
    await page.getByText('data/nowhere.rgs is missing').waitFor()
    await page.context().close()
  },
}

async function main() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
  const browser = await chromium.launch({ executablePath, args })
  try {
    for (const [name, step] of Object.entries(steps)) {
      console.log(name)
      await step(browser)
    }
  } finally {
    await browser.close()
  }
}

main().catch((error) => {
  console.error(error)
  process.exitCode = 1
})
