"""`python -m benchmarks fit`: learning the term vectors, and the weights of the stages."""
