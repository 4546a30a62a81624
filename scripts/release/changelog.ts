// How Changesets writes an entry: its words alone. All packages share one version, so none lists its siblings.
export default {
  getReleaseLine: ({ summary }: { summary: string }) => `- ${summary.trim().replaceAll(/\n(?=.)/g, '\n  ')}`,
  getDependencyReleaseLine: () => '',
}
