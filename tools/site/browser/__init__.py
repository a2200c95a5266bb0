"""The Python that runs in the reader's browser, where there is prlab, NumPy and little else."""
