// A race with a gamepad that the page is told about in place of a real one.

const assert = require('node:assert/strict')
const { Tab } = require('../web-check-tab.cjs')

/** Buttons of the standard mapping. */
const [A, Y, BACK, START, RIGHT] = [0, 3, 8, 9, 15]

function replaceGamepads() {
  window.pad = null
  navigator.getGamepads = () => [window.pad, null, null, null]
}

/** Plugs the pad in, if need be, and waits until the game has seen it so. Up is -1 on its sticks. */
async function hold(tab, axes, ...down) {
  const buttons = Array.from({ length: 17 }, (_, index) => {
    const pressed = down.includes(index)
    return { pressed, value: Number(pressed) }
  })
  const pad = { id: 'Test pad', index: 0, connected: true, mapping: 'standard', axes, buttons }
  await tab.page.evaluate((pad) => (window.pad = pad), pad)
  await tab.afterFrames(2)
}

const release = (tab) => hold(tab, [0, 0, 0, 0])

async function press(tab, button) {
  await hold(tab, [0, 0, 0, 0], button)
  await release(tab)
}

async function wait(tab, seconds) {
  const start = (await tab.status()).seconds
  return tab.until('time passing', (now) => now.seconds > start + seconds)
}

module.exports = {
  async 'a pad is plugged in, races, pauses, works the results and is pulled out'(browser) {
    const tab = await Tab.open(browser, { prepare: replaceGamepads })
    await tab.play('sprint')
    await tab.find('Space: jump')
    await release(tab)
    const { highest } = await tab.status()
    await hold(tab, [0, 0, 0, 0], A)
    await tab.until('a jump', (now) => now.highest > highest + 0.5)
    await tab.find('A: jump')
    await press(tab, START)
    await tab.find('Start: resume')
    await press(tab, START)

    await hold(tab, [0, -1, 0, 0])
    await tab.until('a finished race', (now) => now.best > 0)
    await release(tab)
    await wait(tab, 0.7)
    await press(tab, RIGHT)
    await tab.shoot('gamepad-results')
    await press(tab, A)
    await tab.find('Results (Back)')
    await press(tab, BACK)
    await tab.find('Watch Replay (Back)')
    await press(tab, Y)
    await tab.until('another try', (now) => Math.abs(now.player) < 0.1)

    await hold(tab, [0, -0.6, 0, 0])
    await tab.until('the player moving', (now) => now.player > 0.3)
    await tab.page.evaluate(() => (window.pad = null))
    await tab.find('Space: jump')
    const stopped = (await wait(tab, 1.5)).player
    assert(Math.abs((await wait(tab, 0.5)).player - stopped) < 0.05)
    await tab.close()
  },

  async 'the right stick orbits'(browser) {
    const tab = await Tab.open(browser, { prepare: replaceGamepads })
    await tab.play('camera_course')
    await release(tab)
    const { view } = await tab.status()
    await hold(tab, [0, 0, 0.7, 0])
    await tab.until('the view turning right', (now) => now.view < view - 0.2)
    await tab.close()
  },
}
