// Plays the journeys that scripts/web-check names. Each exports its steps, by what they show.

const { chromium } = require('playwright-core')

const [executablePath, , , ...journeys] = process.argv.slice(2)

async function main() {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader']
  const browser = await chromium.launch({ executablePath, args })
  for (const [name, step] of journeys.flatMap((path) => Object.entries(require(path)))) {
    console.log(name)
    await step(browser).catch(fail)
    await Promise.all(browser.contexts().map((context) => context.close()))
  }
  await browser.close()
}

function fail(error) {
  console.error(error)
  process.exitCode = 1
}

main().catch(fail)
