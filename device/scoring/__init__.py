"""What the evidence means: subtest scores, markers, norms, classifiers and the outcome."""
