"""What the writing of every page needs."""

from typing import NamedTuple

from jinja2.bccache import Bucket, BytecodeCache

from rulewright.memory import Memory
from rulewright.pages.dialect import Dialect
from rulewright.privacy import Privacy
from rulewright.problems import Problems


class PageTools(NamedTuple):
    dialect: Dialect
    privacy: Privacy
    problems: Problems
    memory: Memory


class CompiledTemplates(BytecodeCache):
    """Keeps templates once Jinja has compiled them, which is slow. Jinja notices an edited one."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._kept.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._kept[bucket.key] = bucket.bytecode_to_string()
