import { Component, type ReactNode } from 'react'
import { wordsFor } from './words/index.ts'

/** Keeps a fault in drawing from the page round it. */
export class Boundary extends Component<{ language: string; children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {}

  static getDerivedStateFromError(error: unknown) {
    return { error }
  }

  override render() {
    const { error } = this.state
    if (!(error instanceof Error)) return this.props.children
    const words = wordsFor(this.props.language)
    return (
      <div className="as-root">
        <div className="as-alert as-row" role="alert">
          <strong>{words.broken}</strong> {error.message}
          <button className="as-button" onClick={() => this.setState({ error: undefined })}>
            {words.tryAgain}
          </button>
        </div>
      </div>
    )
  }
}
