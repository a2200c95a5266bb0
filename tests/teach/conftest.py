import shutil

import pytest

from tests.teach.support import add_small_assignment, succeed


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    """A course with the small assignment handed out. Tests work on copies of it."""
    root = tmp_path_factory.mktemp("course")
    succeed("assign", "--init", root)
    add_small_assignment(root)
    succeed("assign", "small", "--course", root)
    return root


@pytest.fixture
def course(small_course, tmp_path):
    return shutil.copytree(small_course, tmp_path / "course")


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    root = tmp_path_factory.mktemp("stock")
    succeed("assign", "--init", root)
    succeed("assign", "--course", root)
    return root
