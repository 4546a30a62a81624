// Formatters and fixers. Only the files that they name count as written: which of a folder's they change is unknown.
import { expandBraces } from '../braces.ts'
import { type Arguments, looksLikeFile, readArguments } from './arguments.ts'
import { named, type Program } from './program.ts'
import { pathOf, recordWrites, type Word } from './scope.ts'

const VALUED =
  `-c --config --config-path --config-file --ignore-path --ignore-pattern --exclude --plugin --rulesdir --ext
  --stdin-filepath --stdin-filename --output-file --settings-path --cache-location`.replace(/\s+/g, ' ')

const unlessChecking = (given: Arguments) => !given.has('--check', '--check-only', '--diff', '--list-different')
const action = (given: Arguments) => given.operands[0]?.text

export const FORMATTERS: Record<string, Program> = {
  ...named(
    'prettier gofmt gofumpt goimports shfmt',
    formatter((given) => given.has('-w', '--write')),
  ),
  ...named(
    'eslint oxlint stylelint markdownlint standard',
    formatter((given) => given.has('--fix')),
  ),
  ...named(
    'clang-format autopep8 yapf autoflake',
    formatter((given) => given.has('-i', '--in-place')),
  ),
  ...named('black isort rustfmt oxfmt stylua', formatter(unlessChecking)),
  ...named(
    'deno dprint go terraform',
    formatter((given) => action(given) === 'fmt' && unlessChecking(given), 1),
  ),
  biome: formatter((given) => given.has('--write', '--fix', '--apply'), 1),
  ruff: formatter((given) => (action(given) === 'format' || given.has('--fix')) && unlessChecking(given), 1),
  rubocop: formatter((given) => given.has('-a', '-A', '--autocorrect', '--autocorrect-all')),
}

/** `skip` is the number of operands before the paths. */
function formatter(isWriting: (given: Arguments) => boolean, skip = 0): Program {
  return ({ args, scope, run }) => {
    run()
    const given = readArguments(args, VALUED)
    if (!isWriting(given)) return
    for (const word of given.operands.slice(skip)) {
      if (word.text.startsWith('!')) continue
      const path = pathOf(scope, word)
      if (looksLikeFile(word.text)) recordWrites(scope, alternativesOf(word), 'edit')
      else if (path !== undefined) scope.effects.formatted.push(path)
    }
  }
}

/** Formatters expand quoted globs themselves. */
function alternativesOf(word: Word): Word[] {
  return expandBraces(word.text)?.map((text) => ({ ...word, text })) ?? [word]
}
