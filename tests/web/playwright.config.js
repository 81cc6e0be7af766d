// test_web_page.py builds and serves the page, and sets these variables.
const { PAGE_URL, CHROMIUM } = process.env;

export default {
  // A browser waits for frames and timers much of the time, so two share the cores well.
  workers: 2,
  reporter: "list",
  // Only a failure waits this long.
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL: PAGE_URL,
    // A new window for each test, and a GPU made of software, would add half to the cost.
    reuseContext: true,
    launchOptions: { executablePath: CHROMIUM, args: ["--disable-gpu"] },
  },
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 720 } } },
    {
      name: "phone",
      grep: /@phone|@both/,
      use: { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true },
    },
  ],
};
