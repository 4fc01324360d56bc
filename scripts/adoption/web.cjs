// Plays the host's own web page, which is the template's: it drives a lap, and finds it saved.

const assert = require('node:assert/strict')
const { chromium } = require('playwright-core')

const [executablePath, site, shot] = process.argv.slice(2)

async function play(page) {
  // The page's files come straight from its folder, so no server is needed.
  await page.route('**', (route) => {
    const path = site + new URL(route.request().url()).pathname
    return route.fulfill({ path }).catch(() => route.fulfill({ status: 404 }))
  })
  await page.goto('http://localhost/index.html')
  await page.getByRole('button', { name: 'Start' }).click()
  await page.locator('canvas').click()

  const hasLap = () => Object.keys(localStorage).some((key) => key.startsWith('motionkit:'))
  const deadline = Date.now() + 180_000
  while (!(await page.evaluate(hasLap))) {
    assert(Date.now() < deadline, 'No lap was saved')
    // A key that goes down before the scene has loaded is not heard, so it is pressed again.
    await page.keyboard.up('w')
    await page.keyboard.down('w')
    await page.waitForTimeout(3000)
  }
  await page.screenshot({ path: shot })
}

async function main() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
  const browser = await chromium.launch({ executablePath, args })
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 270 } })
    page.setDefaultTimeout(180_000)
    page.on('console', (line) => console.log(line.text()))
    page.on('pageerror', (error) => console.log(`panicked: ${error.stack}`))
    await play(page)
  } finally {
    await browser.close()
  }
}

main().catch((error) => {
  console.error(error)
  process.exitCode = 1
})
