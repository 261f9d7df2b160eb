/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', þ: 'th' };

/** Letters and digits alone, in lower case and without accents. */
export function foldLetters(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036F]|[^\p{L}\p{N}\p{M}]/gu, '')
    .replace(/[ßæœøłđıþ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** A name's words run together, starting from each in turn: `Ann Lee` matches `Lee, Ann` and Canvas's `leeann`. */
export function nameKeys(name: string | undefined): string[] {
  const words = (name ?? '').split(/[\s,._-]+/, 12).map(foldLetters);
  return words.map((_, start) => [...words.slice(start), ...words.slice(0, start)].join('')).filter(Boolean);
}

/** What is the same in each way of typing a group's name. Other marks stay, since `1.1` is not `11`, nor `C#` `C++`. */
export function groupKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]|(?<=\p{L})-(?=\d)|\.$/gu, '');
}

/** The name of the account behind Canvas's Student View, in either order. */
export function isTestStudentName(name: string): boolean {
  return /^(studenttest|teststudent)$/.test(foldLetters(name));
}
