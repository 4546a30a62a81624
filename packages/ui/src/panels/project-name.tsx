import { useUi } from '../context.ts'
import { useRead } from '../use-read.ts'

const nameOf = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path

export function ProjectName({ onChoose }: { onChoose: ((path: string) => void) | undefined }) {
  const { project } = useUi().snapshot
  return (
    <h2 title={project}>
      {nameOf(project)}
      {onChoose && <ProjectChoice onChoose={onChoose} />}
    </h2>
  )
}

/** It lies unseen over the name. */
function ProjectChoice({ onChoose }: { onChoose: (path: string) => void }) {
  const { snapshot, words } = useUi()
  const { value: projects = [] } = useRead('projects', {}, { gapMs: 5000 })
  return (
    <select aria-label={words.project} value={snapshot.project} onChange={({ target }) => onChoose(target.value)}>
      {[...new Set([snapshot.project, ...projects.map(({ path }) => path)])].map((path) => (
        <option key={path} value={path}>
          {nameOf(path)} · {path}
        </option>
      ))}
    </select>
  )
}
