import { useLayoutEffect, useRef } from 'react'
import type { Line } from '../activity.ts'
import type { Words } from './words.ts'

/** Follows the newest line, unless the reader has scrolled up. */
export function Log({ lines, placeholder, words }: { lines: Line[]; placeholder: string; words: Words }) {
  const list = useRef<HTMLOListElement>(null)
  const following = useRef(true)
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight)
  })
  const onScroll = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement) => {
    following.current = scrollHeight - scrollTop - clientHeight < 24
  }
  return (
    <ol className="dc-log" ref={list} tabIndex={0} onScroll={(event) => onScroll(event.currentTarget)}>
      {lines.length === 0 && <li data-tone="idle">{placeholder}</li>}
      {lines.map(({ kind, text }, index) => (
        <li key={index} data-kind={kind} title={kind === 'call' || kind === 'result' ? text : undefined}>
          {kind === 'text' || kind === 'thought' ? text : words.translate(text)}
        </li>
      ))}
    </ol>
  )
}
