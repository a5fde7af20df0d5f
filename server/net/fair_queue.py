"""A queue that no one group can fill."""

from collections import OrderedDict, deque
from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class FairQueue(Generic[T]):
    """First in, first out within a group, and the groups take turns."""

    def __init__(self) -> None:
        self._groups: OrderedDict[Hashable, deque[T]] = OrderedDict()

    def __bool__(self) -> bool:
        return bool(self._groups)

    def put(self, item: T, group: Hashable) -> None:
        if group not in self._groups:
            self._groups[group] = deque()
        self._groups[group].append(item)

    def take(self) -> T:
        group, items = next(iter(self._groups.items()))
        if len(items) > 1:
            self._groups.move_to_end(group)
        else:
            del self._groups[group]
        return items.popleft()
