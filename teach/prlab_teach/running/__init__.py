"""Running a submission: the student's code in one process, and the tests in another.

``run`` leads both from the grader, through ``process`` and ``isolation``. The other modules run
inside the two processes, and do not import nbgrader.
"""
