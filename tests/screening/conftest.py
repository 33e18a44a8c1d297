import pytest
from support.screenings import TypedExaminer


@pytest.fixture(scope="session")
def typed_examiner(bundle):
    return TypedExaminer(bundle, "en")


@pytest.fixture
def examiner(typed_examiner):
    typed_examiner.second_hearing = None
    return typed_examiner


@pytest.fixture(scope="session")
def models(typed_examiner):
    return typed_examiner.models
