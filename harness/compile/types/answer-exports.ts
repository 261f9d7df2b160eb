// Lets the instructor's code reach a student's types and values by name, whatever their files are called and however
// they are exported, if at all. It is the type checker's counterpart of a suite's facades.
import type { Wanted } from '../../model/needs.js';
import type { Binding } from '../../model/program.js';
import type { SourceFile } from '../../model/submission.js';
import type { Codebase } from '../codebase.js';
import { applyEdits, replacing } from '../edit.js';
import { bindingsOf } from '../static-analysis.js';
import { locateType } from './find-type.js';
import { runnerAugmentations } from './runner-types.js';

/** The instructor's files are checked in this folder, beside the student's. No import of the student's leads into it. */
export const CHECKS_FOLDER = '.checks/';

const ANSWER = 'answer:';

/** A comment that switches the type checker off. */
const SUPPRESSION = /@ts-(?=nocheck|ignore|expect-error)/g;

export class AnswerExports {
  /** The names that each of the student's files must export besides its own. */
  private readonly locals = new Map<string, Set<string>>();

  constructor(private readonly codebase: Codebase) {}

  /** A statement that exports the student's version of a name as `as`. A value that is not found is `any`. */
  statementFor(wanted: Wanted, as: string): string {
    const binding = wanted.isType ? this.typeBinding(wanted) : bindingsOf(this.codebase, wanted)[0];
    const inner = `$${as}`;
    if (!binding || binding.via === 'global')
      return wanted.isType ? '' : `declare const ${inner}: any; export { ${inner} as ${as} };`;
    const { module, via, name, members = [] } = binding;
    if (via === 'local') this.locals.set(module, (this.locals.get(module) ?? new Set<string>()).add(name));
    const exported = via === 'local' ? `$local_${name}` : name || 'default';
    const from = JSON.stringify(ANSWER + module);
    if (members.length === 0) return `export { ${JSON.stringify(exported)} as ${as} } from ${from};`;
    const path = members.map((member) => `[${JSON.stringify(member)}]`).join('');
    return `import { ${exported} as ${inner}$ } from ${from}; const ${inner} = ${inner}$${path}; export { ${inner} as ${as} };`;
  }

  /** The student's file that an import of `statementFor` means. */
  resolve(from: string, specifier: string): string | undefined {
    return from.startsWith(CHECKS_FOLDER) && specifier.startsWith(ANSWER) ? specifier.slice(ANSWER.length) : undefined;
  }

  /** The student's files with the exports that the statements need. They can neither hide an error nor change the runner's types. */
  files(): SourceFile[] {
    const { files, data } = this.codebase;
    const own = [...files.map(({ path, tree }) => ({ path, text: tree.text })), ...data];
    return own.map((file) => {
      const names = [...(this.locals.get(file.path) ?? [])].map((name) => `${name} as $local_${name}`);
      const removals = runnerAugmentations(file).map((node) => replacing(node, ''));
      const text = applyEdits(file.text, removals).replace(SUPPRESSION, '@xx-');
      return { path: file.path, text: names.length > 0 ? `${text}\n;export { ${names.join(', ')} };` : text };
    });
  }

  private typeBinding(wanted: Wanted): Binding | undefined {
    const site = locateType(this.codebase, wanted);
    return site && { module: site.file.path, via: 'local', name: site.unit.declares[0] ?? '' };
  }
}
