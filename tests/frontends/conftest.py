import pytest

from .screens import full_screen


@pytest.fixture
async def screen(world):
    return await full_screen(world)
