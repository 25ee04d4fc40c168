// Starts the system's own browsers, headless, with a new profile and no traffic of their own.
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

/** @typedef {"chromium" | "firefox"} BrowserName */

/** @type {BrowserName[]} */
export const browsers = ["chromium", "firefox"];

const places = {
  chromium: {
    variable: "CHROMIUM",
    programs: ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"],
    apps: ["Chromium.app/Contents/MacOS/Chromium", "Google Chrome.app/Contents/MacOS/Google Chrome"],
    remedy: "`sudo apt-get install chromium` or `brew install --cask google-chrome`",
  },
  firefox: {
    variable: "FIREFOX",
    programs: ["firefox", "firefox-esr"],
    apps: ["Firefox.app/Contents/MacOS/firefox"],
    remedy: "`sudo apt-get install firefox-esr` or `brew install --cask firefox`",
  },
};

const chromiumFlags = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  // Chromium will not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

const firefoxPreferences = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "toolkit.telemetry.server": "",
  // Puppeteer relaxes this, and a page opened from disk must meet the rules that users have.
  "security.fileuri.strict_origin_policy": true,
};

/**
 * Finds a browser's program, or throws the remedy.
 * @param {BrowserName} name
 */
export function find(name) {
  const { variable, programs, apps, remedy } = places[name];
  const chosen = process.env[variable];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = (/** @type {string} */ program) => folders.map((folder) => join(folder, program));
  const candidates = chosen
    ? [chosen, ...onPath(chosen)]
    : [...programs.flatMap(onPath), ...apps.map((app) => join("/Applications", app))];
  const found = candidates.find(isProgram);
  if (found) return found;
  if (chosen) throw new Error(`${variable} is "${chosen}", which is not a program. Correct it, or unset it.`);
  throw new Error(`The browser tests need ${name}. Install it with ${remedy}, or set ${variable} to its program.`);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Starts a browser, which the caller closes.
 * @param {BrowserName} name
 * @param {{downloads?: string, gpu?: boolean}} [options] downloads is the folder for the files that pages save, and gpu gives
 * Chromium WebGPU's software adapter.
 */
export function launch(name, { downloads, gpu = false } = {}) {
  const common = {
    executablePath: find(name),
    defaultViewport: { width: 1280, height: 900 },
    timeout: 120_000,
    protocolTimeout: 600_000,
  };
  if (name === "firefox") {
    const saving = downloads && {
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
    };
    return puppeteer.launch({ ...common, browser: "firefox", extraPrefsFirefox: { ...firefoxPreferences, ...saving } });
  }
  return puppeteer.launch({
    ...common,
    args: [
      ...chromiumFlags,
      ...(gpu ? ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"] : ["--disable-gpu"]),
    ],
    downloadBehavior: downloads ? { policy: "allow", downloadPath: downloads } : undefined,
  });
}
