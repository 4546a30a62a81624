# A workspace of its own, so that installing the repository does not download the programs that we compare with.
packages: []
