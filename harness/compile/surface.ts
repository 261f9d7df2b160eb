import { ts } from 'ts-morph';
import type { Surface } from '../model/suite.js';
import type { Codebase, CodeFile } from './codebase.js';
import { valueNames } from './locate.js';
import { isRuntime, type Unit } from './outline.js';
import { importedFile } from './reach.js';

type Export = Surface['exports'][number];

/** The name that an export has inside its file, by which a student's code may hold it without exporting it. */
function localName({ declares, value, imported }: Unit): string | undefined {
  return declares[0] ?? (value && ts.isIdentifier(value) ? value.text : imported?.name);
}

/** `const all = { a, b }; module.exports = all` exports `a` and `b`, which a student may export in any way. */
function bundledNames(file: CodeFile, name: string): string[] | undefined {
  const { value } = file.units.find(({ declares }) => declares.includes(name)) ?? {};
  if (!value || !ts.isObjectLiteralExpression(value) || file.tree.text.includes(`${name}.`)) return undefined;
  const { properties } = value;
  const names = properties.filter(ts.isShorthandPropertyAssignment).map((property) => property.name.text);
  return names.length > 0 && names.length === properties.length ? names : undefined;
}

function exportsOf(codebase: Codebase, file: CodeFile, seen: Set<CodeFile>): Export[] {
  return file.units.filter(isRuntime).flatMap((unit) =>
    unit.exports.flatMap((name): Export[] => {
      if (name === '*') {
        const other = unit.imported && importedFile(codebase, file, unit.imported.specifier);
        const passed = other && !seen.has(other) ? exportsOf(codebase, other, seen.add(other)) : [];
        return passed.filter(([exported]) => exported !== 'default');
      }
      const isWhole = name === 'default' || name === '';
      const local = localName(unit) ?? name;
      const bundled = name === '' && bundledNames(file, local);
      if (bundled) return bundled.map((member) => [member, { name: member, aliases: [], home: file.path }]);
      const aliases = isWhole ? ['default', '', local] : [name, local];
      return [
        [name, { name: isWhole ? `${file.path}#default` : name, aliases: [...new Set(aliases)], home: file.path }],
      ];
    }),
  );
}

/** A file that exports nothing offers all its top-level names, as it does to a question's code. */
export function surfaceOf(codebase: Codebase, file: CodeFile): Surface {
  const exports = exportsOf(codebase, file, new Set([file]));
  const topLevel = valueNames([file]).map(({ name }): Export => [name, { name, aliases: [], home: file.path }]);
  return { file: file.path, exports: exports.length > 0 ? exports : topLevel };
}
