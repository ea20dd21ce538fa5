import os

# Before numba is imported: a kernel that strays outside an array must fail, not pass by luck.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
