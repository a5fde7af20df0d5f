import pytest

from .certificates import make_credentials


@pytest.fixture(scope="package")
def credentials(tmp_path_factory):
    return make_credentials(tmp_path_factory.mktemp("certificate"))
