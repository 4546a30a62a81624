// The page of `agent-sync ui`.
import { App, Boundary } from '@agent-sync/ui'
import { wordsFor } from '@agent-sync/ui/words'
import { useLayoutEffect, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { linkWith } from './link.ts'

const THEMES = ['auto', 'light', 'dark'] as const

const main = document.querySelector('main')!
const address = new URL(location.href)
const link = linkWith(address.searchParams.get('token') ?? '')

function Page() {
  const [cwd, setCwd] = useState(address.searchParams.get('project') ?? main.dataset.project!)
  const [language, setLanguage] = useStored('language', navigator.language)
  const [theme, setTheme] = useStored('theme', 'auto')
  const { themes, locale } = wordsFor(language)
  const other = locale === 'en' ? { language: 'zh', name: '中文' } : { language: 'en', name: 'English' }

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
    document.documentElement.lang = locale
  }, [theme, locale])

  function chooseProject(path: string): void {
    address.searchParams.set('project', path)
    history.replaceState(null, '', address)
    setCwd(path)
  }

  const tools = (
    <div className="as-row">
      <select aria-label={themes.label} value={theme} onChange={({ target }) => setTheme(target.value)}>
        {THEMES.map((name) => (
          <option key={name} value={name}>
            {themes[name]}
          </option>
        ))}
      </select>
      <button className="as-button" lang={other.language} onClick={() => setLanguage(other.language)}>
        {other.name}
      </button>
    </div>
  )

  return (
    <Boundary language={language}>
      <App link={link} scope={{ cwd }} language={language} onProject={chooseProject} tools={tools} />
    </Boundary>
  )
}

function useStored(name: string, usual: string): [string, (value: string) => void] {
  const [value, setValue] = useState(localStorage.getItem(name) ?? usual)
  return [value, (next) => (localStorage.setItem(name, next), setValue(next))]
}

createRoot(main).render(<Page />)
