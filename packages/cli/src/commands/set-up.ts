import { Argument, type Command } from '@commander-js/extra-typings'
import type { Report } from '../connect/report.ts'
import { reportsView } from '../connect/view.ts'
import { PROGRAMS } from '../hosts.ts'
import { jsonOption } from '../options.ts'
import { print, printJson, warn } from '../terminal/output.ts'

const HOSTS = PROGRAMS.map(({ participant }) => participant)
const NOTHING = {
  connect: `Found none of DSH, ${PROGRAMS.map(({ label }) => label).join(', ')}. Start one of them once, then run this again.`,
  disconnect: 'Nothing was connected.',
}

export function addConnect(program: Command): void {
  for (const [name, description] of [
    ['connect', 'give the agents on this machine the digest, the gate and the tools'],
    ['disconnect', 'remove what connect added, and stop reading the sessions'],
  ] as const) {
    program
      .command(name)
      .description(description)
      .addArgument(new Argument('[participant]', 'only this program').choices([...HOSTS, 'dsh']))
      .option('--dry-run', 'say what would change, and change nothing')
      .addOption(jsonOption())
      .action(async (participant, { dryRun, json }) => {
        const reports: Report[] = await (await import('../connect/connect.ts'))[name]({ participant, dryRun })
        if (json) printJson(reports)
        else print(reports.length > 0 ? reportsView(reports, { dryRun }) : NOTHING[name])
        for (const { label, error } of reports.filter((report) => report.error)) {
          warn(`agent-sync: ${label}: ${error}`)
          process.exitCode = 2
        }
      })
  }
}

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('watch two agents work on a sample project, in a scratch folder')
    .action(async () => (await import('../demo/demo.ts')).runDemo())
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check every part, and say how to fix what is wrong')
    .option('--repair', 'rebuild a damaged database from what can be read, keeping the damaged file')
    .addOption(jsonOption())
    .action(async ({ repair, json }) => {
      const [{ doctor }, { diagnosisView }] = await Promise.all([
        import('../doctor/doctor.ts'),
        import('../doctor/view.ts'),
      ])
      const diagnosis = await doctor({ repair })
      if (json) printJson([diagnosis])
      else print(diagnosisView(diagnosis))
      if (!diagnosis.ok) process.exitCode = 1
    })
}

/** `main.ts` starts these two without loading the other commands. Here they only get their help and their mistakes. */
export function addEntries(program: Command): void {
  const participant = () => new Argument('<participant>', 'the program that starts it').choices(HOSTS)
  program
    .command('hook')
    .description("answer one of a program's hooks, as JSON from stdin to stdout")
    .addArgument(participant())
    .option('--listen', 'stay until a note comes, or the command that is about to run has ended')
  program.command('mcp').description('serve the six tools to a program, on stdio').addArgument(participant())
}
