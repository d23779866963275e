"""The stages of a check. Each module has the tools for one part of the chain, and says which stages a job needs."""
