// One player shares a race, and others receive it. Each tab is a browser profile of its own.

const assert = require('node:assert/strict')
const { readFileSync } = require('node:fs')
const { Tab, site } = require('../web-check-tab.cjs')

const permissions = ['clipboard-read', 'clipboard-write']

const shows = (tab, words) => tab.until(`"${words}"`, (now) => now.texts.some(({ text }) => text.includes(words)))

async function click(tab, words) {
  const { x, y } = await tab.find(words)
  // The engine can miss the exact middle of a button, where its triangles meet.
  await tab.page.mouse.move(x + 3, y)
  await tab.afterFrames(2)
  await tab.page.mouse.click(x + 3, y)
}

/** Drives the sprint, and gives its time as the results show it. */
async function race(tab) {
  await tab.finishLap()
  const { texts } = await shows(tab, 'Finished')
  return texts.find(({ text }) => /^\d:\d\d\.\d+$/.test(text)).text
}

async function paste(tab, text) {
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), text)
  await tab.page.keyboard.press('Control+v')
}

/** Gives whether the game kept the browser from opening the file. */
function drop(tab, bytes) {
  return tab.page.locator('canvas').evaluate((canvas, bytes) => {
    const dataTransfer = new DataTransfer()
    dataTransfer.items.add(new File([new Uint8Array(bytes)], 'friend.ghost'))
    const events = ['dragover', 'drop'].map((type) => new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }))
    return events.every((event) => !canvas.dispatchEvent(event))
  }, [...bytes])
}

module.exports = {
  async 'a friend opens the link, races that ghost, and has it again after a reload'(browser) {
    const sender = await Tab.open(browser, { permissions })
    await sender.play('sprint&login=secret')
    const time = await race(sender)
    await click(sender, 'Share')
    await shows(sender, 'Link copied')
    await sender.shoot('share-copied')
    const link = await sender.page.evaluate(() => navigator.clipboard.readText())
    const [page, code] = link.split('#')
    assert.equal(page, `${site}/?scene=sprint`)
    assert.match(code, /^mkGhost1[0-9A-Za-z]+$/)
    await sender.close()

    const friend = await Tab.open(browser, { permissions })
    await friend.page.goto(link)
    await friend.uncovered()
    assert.equal((await shows(friend, `vs Friend  ${time}`)).best, undefined)
    await friend.shoot('share-opened')
    await friend.driveUntil('the race starting', (now) => now.lap > 0)
    await friend.until("the friend's ghost leading", (now) => now.ghost > now.player + 2)
    const ownTime = await race(friend)
    assert.notEqual(ownTime, time)
    await shows(friend, 'vs Friend  +')
    await friend.shoot('share-raced')

    // This address has no code in it, so the ghost can only come from the browser's storage.
    await friend.page.goto('about:blank')
    await friend.play('sprint')
    await shows(friend, `vs Friend  ${time}`)
    await click(friend, `${ownTime}  My best`)
    await shows(friend, `vs My best  ${ownTime}`)

    await paste(friend, link.slice(0, -20))
    await shows(friend, 'That ghost is cut short or damaged')
    await paste(friend, `Beat this!\n${code.replace(/.{40}/g, '> $&\n')}`)
    await shows(friend, `vs Friend  ${time}`)
    await friend.page.evaluate(() => navigator.clipboard.writeText('See you at eight'))
    await click(friend, 'Paste')
    await shows(friend, 'That is not a ghost')
    await friend.page.evaluate((code) => (location.hash = code), code.replace('1', '2'))
    await shows(friend, 'That ghost needs a newer version')
    await friend.close()
  },

  async 'with no clipboard Share downloads a file, which a friend drops on the game'(browser) {
    const prepare = () => delete Navigator.prototype.clipboard
    const sender = await Tab.open(browser, { prepare })
    await sender.play('sprint')
    const time = await race(sender)
    const download = sender.page.waitForEvent('download')
    await click(sender, 'Share')
    const file = readFileSync(await (await download).path())
    await shows(sender, 'Saved as a .ghost file')
    await sender.close()

    const friend = await Tab.open(browser)
    await friend.play('sprint')
    assert(await drop(friend, file))
    await shows(friend, `vs Friend  ${time}`)
    await friend.close()
  },
}
