import pytest

from voxcog.device.scoring.models import ScoringModels


@pytest.fixture(scope="session")
def models(bundle):
    return ScoringModels(bundle, "en")
