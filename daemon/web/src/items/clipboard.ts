// Blocks of cells as spreadsheets put them on the clipboard: tab-separated, quoted as in CSV.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\r\n]*))(\t|\r\n?|\n|$)/y;
// Matches text that a spreadsheet would run as a formula. Copying puts an apostrophe before it,
// which marks it as text, and pasting removes the apostrophe.
const FORMULA = /^'*\s*(?![+-]?[\d.]+(e[+-]?\d+)?$)[=+\-@]/i;

export function readBlock(text: string): string[][] {
  const rows: string[][] = [];
  let row: string[] = [];
  CELL.lastIndex = 0;
  while (CELL.lastIndex < text.length || row.length > 0) {
    const [, quoted, plain = "", end] = CELL.exec(text) ?? [];
    const cell = quoted?.replaceAll('""', '"') ?? plain;
    row.push(cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);
    if (end === "\t") continue;
    rows.push(row);
    row = [];
  }
  return rows;
}

function writeCell(text: string): string {
  const safe = FORMULA.test(text) ? `'${text}` : text;
  return /["\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function writeBlock(rows: string[][]): string {
  return rows.map((row) => row.map(writeCell).join("\t")).join("\n");
}
