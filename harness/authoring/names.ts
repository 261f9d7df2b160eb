/** `parseHTMLTag` and `Parse HTML tag` both give `parse-html-tag`. */
export function toKebabCase(name: string): string {
  const spaced = name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2').replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1 $2');
  return (spaced.match(/[\p{L}\d]+/gu) ?? []).join('-').toLowerCase();
}

const LONGEST_ID = 60;

/** Gives out ids for questions, each once. */
export function idGiver(): (name: string) => string {
  const taken = new Set(['assignment']);
  return (name) => {
    const stem = toKebabCase(name).slice(0, LONGEST_ID).replace(/-$/, '') || 'question';
    let id = stem;
    for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
    taken.add(id);
    return id;
  };
}
