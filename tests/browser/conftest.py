"""The repository's site, built once and served under a sub-path, and a phone to read it on."""

import pytest

from tests.browser.hosts import Host
from tests.browser.serving import PHONE, Server, build_copy
from tests.browser.tiny import build_tiny


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return build_copy(tmp_path_factory.mktemp("project"))


@pytest.fixture
def server(site):
    with Server({"/rules/": site}) as server:
        yield server


@pytest.fixture
def open_phone(browser, server):
    """Opens a new phone. The test fails if a script throws, or if anything leaves the site."""
    contexts, faults = [], []

    def open_one(**options):
        settings = PHONE | {"base_url": f"{server.origin}/rules/", "service_workers": "block"}
        context = browser.new_context(**settings | options)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda request: server.owns(request.url) or faults.append(request.url)
        )
        contexts.append(context)
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_phone):
    return open_phone()


@pytest.fixture
def phone(open_phone):
    """Unlike `page`, it has a service worker."""
    return open_phone(service_workers="allow")


@pytest.fixture
def host(request, first):
    """A host of the tiny site: a plain one, or each that `saving.on` names."""
    with getattr(request, "param", Host)(first) as host:
        yield host


@pytest.fixture(scope="session")
def first(tmp_path_factory):
    """The tiny site, with a penalty of 2."""
    return build_tiny(tmp_path_factory.mktemp("first"), penalty=2)


@pytest.fixture(scope="session")
def second(tmp_path_factory):
    """The tiny site, with a penalty of 3."""
    return build_tiny(tmp_path_factory.mktemp("second"), penalty=3)
