import { check, claim, release } from '@agent-sync/core'
import { activityText, renderCheck, renderClaim, renderRelease } from '@agent-sync/core/internal'
import { dismiss } from '@agent-sync/core/peers'
import type { Command } from '@commander-js/extra-typings'
import { withContext } from '../context.ts'
import { afterCatchUp } from '../freshness.ts'
import { jsonOption, parseMinutes, pathOption } from '../options.ts'
import { warn } from '../terminal/output.ts'

/** `check`, `claim`, `release` and `dismiss`. */
export function addCoordination(program: Command): void {
  withTargets(program, 'check', 'has another agent changed, claimed or run this? Exits 1 if so').action(
    (paths, { path = [], command, json }) =>
      afterCatchUp({ json, paths: [...paths, ...path] }, ({ sync, caller, show }, { complete, problems }) => {
        const result = check(sync, caller, { paths: [...paths, ...path], command })
        show(result, () => renderCheck(result, { isBehind: !complete || problems.length > 0 }))
        if (result.conflicts.length > 0) process.exitCode = 1
      }),
  )

  withTargets(program, 'claim', 'reserve files or a command: other agents are stopped until it ends')
    .option('--text <reason>', 'what the others are told')
    .option('--minutes <n>', 'how long it lasts (default: 30)', parseMinutes)
    .option('--force', 'take it from whoever has claimed it')
    .action((paths, { path = [], json, ...request }) =>
      afterCatchUp({ json }, ({ sync, caller, show }) => {
        const result = claim(sync, caller, { ...request, paths: [...paths, ...path] })
        show(result, () => renderClaim(result, caller.cwd))
        if (result.claimed.length === 0) process.exitCode = 1
      }),
    )

  withTargets(program, 'release', 'end your claims on these, or all of them')
    .option('--force', "end anybody's claim on these")
    .action((paths, { path = [], json, ...request }) =>
      // Claims hold while the settings are wrong, so they can be ended then too.
      withContext({ json, toleratesBadSettings: true }, ({ sync, caller, show }) => {
        if (sync.settingsFault) warn(sync.settingsFault.message)
        const result = release(sync, caller, { ...request, paths: [...paths, ...path] })
        show(result, () => renderRelease(result, caller.cwd))
      }),
    )

  program
    .command('dismiss')
    .description('say that a session with no sign of life, and what it started, is over')
    .argument('<session>', 'the start of its id, or words of its title')
    .addOption(jsonOption())
    .action((session, { json }) =>
      afterCatchUp({ json }, ({ sync, caller, show }) => {
        const result = dismiss(sync, caller, session)
        const isSeen = result.activity === 'working'
        show(result, () => (isSeen ? 'Its command still runs.' : `Dismissed. It is ${activityText(result)}.`))
        if (isSeen) process.exitCode = 1
      }),
    )
}

function withTargets(program: Command, name: string, description: string) {
  return program
    .command(name)
    .description(description)
    .argument('[paths...]', 'files, folders or quoted globs')
    .addOption(pathOption('the same'))
    .option('--command <command>', 'a shell command')
    .addOption(jsonOption())
}
