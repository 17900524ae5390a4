// Added to a report by its test: uses the page as a reader would, and writes down what it finds.

/** @type {string[]} */
const pageErrors = [];
window.addEventListener('error', (event) => pageErrors.push(event.message));
document.addEventListener('securitypolicyviolation', (event) => pageErrors.push(event.blockedURI));

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {string} selector */
function textsOf(selector) {
  return all(selector).map((element) => element.textContent);
}

/** @param {string} text */
function press(text) {
  for (const each of all('button')) {
    if (each.textContent?.startsWith(text)) each.click();
  }
}

/** The texts that reach beyond their chart. */
function clippedTexts() {
  const isClipped = (/** @type {Element} */ text) => {
    const box = text.getBoundingClientRect();
    const frame = (text.closest('svg') ?? text).getBoundingClientRect();
    const excess = [frame.left - box.left, box.right - frame.right, frame.top - box.top];
    return box.width > 0 && Math.max(...excess, box.bottom - frame.bottom) > 2;
  };
  return all('svg text')
    .filter(isClipped)
    .map((text) => text.textContent);
}

/** The root element of each file that the buttons save. */
async function savedRoots() {
  /** @type {Blob[]} */
  const files = [];
  URL.createObjectURL = (file) => String(files.push(/** @type {Blob} */ (file)));
  HTMLAnchorElement.prototype.click = () => {};
  press('Save as SVG');
  const texts = await Promise.all(files.map((file) => file.text()));
  return texts.map((text) => {
    const saved = new DOMParser().parseFromString(text, 'image/svg+xml');
    return saved.querySelector('parsererror') ? 'broken' : saved.documentElement.namespaceURI;
  });
}

async function probe() {
  const names = () =>
    all('.ranking tbody tr').map((row) => row.innerText.split('\t').slice(2, 4).join(' '));
  /** @type {Record<string, unknown>} */
  const found = {
    title: textsOf('h1'),
    figures: textsOf('figure.numbered b:first-child'),
    elements: all('*').length,
    scripts: all('script').length,
    pictures: all('img').map((each) => /** @type {HTMLImageElement} */ (each).naturalWidth),
    tableTexts: textsOf('#tables td.text'),
    chartTexts: textsOf('#charts svg text'),
    matrixTips: textsOf('#classes svg title').slice(0, 50),
    clipped: clippedTexts(),
    isTooWide: document.documentElement.scrollWidth > window.innerWidth,
    hasNoNumber: /NaN|undefined|Infinity/.test(
      all('main')[0].innerHTML.replace(/src="[^"]*"/g, ''),
    ),
    ranking: names(),
  };
  press('Show all');
  press('rank');
  found.reversed = names();
  all('.ranking tbody tr')[0].click();
  found.picked = textsOf('#classes figcaption b').pop();
  found.saved = await savedRoots();
  found.errors = pageErrors;
  document.body.replaceChildren(encodeURIComponent(JSON.stringify(found)));
  document.head.replaceChildren();
}

window.addEventListener('load', probe);
