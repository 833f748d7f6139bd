"""What makes `svm.fit` exact on bad data. It is private; docs/solver.md is its guide."""
