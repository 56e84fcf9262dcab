"""Requirements 1.2 and 1.3, and the room that recursion needs."""

import random
import sys
import threading
from typing import Generic, get_args

import pytest

from mazewalk.classroom import cells, stack
from mazewalk.classroom.cells import Stack
from mazewalk.classroom.recursion import room_to_recurse


def stack_of(items):
    made = Stack()
    for item in items:
        made.push(item)
    return made


def test_1_2_a_stack_behaves_like_the_end_of_a_list():
    ours, model = Stack[int](), []
    for operation in random.Random(1).choices([*range(5), *["pop"] * 5], k=1000):
        if operation != "pop":
            ours.push(operation)
            model.append(operation)
        elif model:
            assert ours.peek() == model[-1]
            assert ours.pop() == model.pop()
        assert (ours.size(), len(ours), ours.is_empty()) == (len(model), len(model), not model)
        assert bool(ours) == bool(model)


def test_1_2_size_walks_the_nodes():
    cut = stack_of("abcd")
    cut._top.link.link = None
    assert cut.size() == 2


@pytest.mark.parametrize("operation", [Stack.pop, Stack.peek])
def test_1_2_an_empty_stack_raises(operation):
    empty = Stack()
    with pytest.raises(IndexError, match="empty stack"):
        operation(empty)
    assert empty.size() == 0


def test_1_2_the_nodes_are_linked_generic_private_and_bare():
    top = stack_of("ab")._top
    assert vars(top).keys() == {"data", "link"}
    assert (top.data, top.link.data, top.link.link) == ("b", "a", None)
    node = type(top)
    assert issubclass(node, Generic)
    assert get_args(Stack[int]) == (int,)
    assert node.__name__.startswith("_")
    assert node.__name__ not in cells.__all__
    assert [name for name, member in vars(node).items() if callable(member)] == ["__init__"]


def test_1_3_display_goes_from_bottom_to_top_and_leaves_the_stack_whole(capsys):
    shown = stack_of([1, None, "three"])
    shown.display()
    Stack().display()
    assert capsys.readouterr().out == "1\nNone\nthree\n"
    assert [shown.pop() for _ in range(shown.size())] == ["three", None, 1]


def test_1_3_display_is_recursive(monkeypatch):
    depths = []

    def note_depth(_):
        frame, depth = sys._getframe(), 0
        while frame := frame.f_back:
            depth += 1
        depths.append(depth)

    monkeypatch.setattr(stack, "print", note_depth, raising=False)
    stack_of("abcd").display()
    assert [depth - depths[-1] for depth in depths] == [3, 2, 1, 0]


@pytest.mark.parametrize("size", [5000, pytest.param(200_000, marks=pytest.mark.slow)])
def test_display_passes_the_recursion_limit_and_restores_it(capsys, size):
    limit = sys.getrecursionlimit()
    stack_of(range(size)).display()
    assert capsys.readouterr().out.split() == list(map(str, range(size)))
    assert sys.getrecursionlimit() == limit


def test_the_limit_is_restored_after_a_failure():
    limit = sys.getrecursionlimit()
    with pytest.raises(ZeroDivisionError), room_to_recurse(5000):
        _ = 1 / 0
    assert sys.getrecursionlimit() == limit


def test_a_thread_that_finishes_leaves_another_its_room():
    limit = sys.getrecursionlimit()
    halfway, go_on, reached = threading.Event(), threading.Event(), []

    def descend(depth):
        if depth == 25_000:
            halfway.set()
            go_on.wait(10)
        return depth if depth == 50_000 else descend(depth + 1)

    def work():
        with room_to_recurse(50_000):
            reached.append(descend(0))

    other = threading.Thread(target=work)
    with room_to_recurse(10):
        other.start()
        halfway.wait(10)
    go_on.set()
    other.join()
    assert reached == [50_000]
    assert sys.getrecursionlimit() == limit
