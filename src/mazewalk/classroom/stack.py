"""Course 1's stack, made of linked nodes."""

from typing import Generic, TypeVar

from mazewalk.classroom.recursion import room_to_recurse

T = TypeVar("T")


class _Node(Generic[T]):
    """An item, and a link to the node below it."""

    def __init__(self, data: T, link: "_Node[T] | None") -> None:
        self.data = data
        self.link = link


class Stack(Generic[T]):
    """Last in, first out.

    >>> stack = Stack[str]()
    >>> stack.push("bottom")
    >>> stack.push("top")
    >>> stack.display()
    bottom
    top
    >>> stack.pop(), stack.size()
    ('top', 1)
    """

    def __init__(self) -> None:
        self._top: _Node[T] | None = None

    def push(self, item: T) -> None:
        """Put an item on top."""
        self._top = _Node(item, self._top)

    def pop(self) -> T:
        """Remove the top item and return it."""
        if self._top is None:
            raise IndexError("pop from an empty stack")
        item, self._top = self._top.data, self._top.link
        return item

    def peek(self) -> T:
        """Return the top item and leave it there."""
        if self._top is None:
            raise IndexError("peek at an empty stack")
        return self._top.data

    def is_empty(self) -> bool:
        """Is there no item?"""
        return self._top is None

    def size(self) -> int:
        """Count the items by walking from the top node to the bottom one."""
        count, node = 0, self._top
        while node is not None:
            count, node = count + 1, node.link
        return count

    __len__ = size

    def __bool__(self) -> bool:
        """Let `while stack:` work as it does for a list, without counting the items each time."""
        return not self.is_empty()

    def display(self) -> None:
        """Print the items from bottom to top, one a line."""
        with room_to_recurse(self.size()):
            _display(self._top)


def _display(node: _Node[T] | None) -> None:
    """Print all that lies below a node, then the node itself."""
    if node is not None:
        _display(node.link)
        print(node.data)
