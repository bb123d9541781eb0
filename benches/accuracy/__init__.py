"""The groups of figures.py. Each function takes a `Bench`, and yields the name and value of each figure."""
