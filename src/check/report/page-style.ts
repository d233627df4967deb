/** In the playground's colours. `--tone` is the colour of a standing. */
export const CHECK_PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f5f1, #111419);
  --card: light-dark(#ffffff, #1b2028);
  --line: light-dark(#e2e0d9, #38414f);
  --ink: light-dark(#1c2027, #e9ecf1);
  --soft: light-dark(#59616d, #a3adbb);
  --tone: var(--soft);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  font: 16px / 1.5 Inter, system-ui, sans-serif;
}
.lost { --tone: light-dark(#bb2525, #ff8d85); }
.unprotected, .changes { --tone: light-dark(#a86a00, #f5c451); }
.not-checked { --tone: light-dark(#1d5dc2, #7db4ff); }
.held { --tone: light-dark(#14703c, #62d394); }
* { box-sizing: border-box; margin: 0; overflow-wrap: anywhere; }
body { max-width: 60rem; margin: auto; padding: 3rem 1.25rem; background: var(--page); color: var(--ink); }
h1 { font-size: 2rem; line-height: 1.2; margin: 0.25rem 0 1.5rem; }
h2 { font-size: 1.25rem; margin: 2.5rem 0 0.75rem; break-after: avoid; }
h2 span { padding: 0.1rem 0.6rem; border-radius: 1rem; background: var(--tone); color: var(--card); font-size: 0.9rem; vertical-align: 0.1rem; }
h3 { font-size: 1rem; font-weight: 600; }
.soft, dt, th, .totals span { color: var(--soft); }
.bar { display: flex; gap: 3px; height: 0.75rem; border-radius: 1rem; overflow: hidden; }
.bar i { min-width: 4px; background: var(--tone); }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: 1rem; padding: 1rem 0 0; list-style: none; }
.totals b { display: block; color: var(--tone); font-size: 2.25rem; line-height: 1.1; }
.totals span { display: block; font-size: 0.875rem; }
article { display: grid; gap: 0.6rem; margin: 0.75rem 0; padding: 1rem 1.25rem; border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 0.4rem; background: var(--card); }
dl { display: grid; grid-template-columns: 5rem 1fr; gap: 0.25rem 0.5rem; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: 0.9rem; }
th { font-size: 0.8rem; font-weight: 500; text-align: left; }
th:first-child { width: 50%; }
th:last-child { width: 22%; }
td { padding: 0.3rem 0.5rem 0.3rem 0; border-top: 1px solid var(--line); vertical-align: top; }
td:first-child, pre { font: 0.85rem / 1.6 var(--mono); }
pre { white-space: pre-wrap; }
summary { margin: 0.5rem 0; font-weight: 600; cursor: pointer; }
section > ul { padding-left: 1.25rem; }
section li { margin: 0.4rem 0; }
footer { margin-top: 3rem; font-size: 0.875rem; }
@media print {
  :root { color-scheme: light; font-size: 12px; print-color-adjust: exact; }
  body { padding: 0; background: none; }
  tr, h3, dl { break-inside: avoid; }
  ::details-content { content-visibility: visible; }
}
`;
