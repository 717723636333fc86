// Keeps what goes wrong in a page for the program that drives it. Load it before other scripts.

/** @type {string[]} */
const problems = [];
Object.assign(window, { problems });

const consoleError = console.error;
console.error = (...parts) => {
  problems.push(parts.join(" "));
  consoleError(...parts);
};
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => {
  // Browsers ask for the icon by themselves.
  if (!event.blockedURI.endsWith("/favicon.ico")) {
    problems.push(`the Content-Security-Policy blocked ${event.blockedURI} (${event.effectiveDirective})`);
  }
});
