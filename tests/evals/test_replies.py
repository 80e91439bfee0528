"""Answers as the interfaces of models return them."""

import pytest

from pegwork import InputError, hanoi

RIGHT, DRAFT = "Here it is:\nA → C", "moves = [[1, 0, 1], [1, 1, 0]]"


@pytest.mark.parametrize(
    "answer",
    [
        [{"role": "user", "content": DRAFT}, {"role": "assistant", "content": RIGHT}],
        {
            "role": "assistant",
            "content": [{"type": "thinking", "thinking": DRAFT}, {"text": RIGHT}],
        },
        [{"type": "reasoning", "text": DRAFT}, {"type": "text", "text": RIGHT}],
        {"choices": [{"message": {"content": RIGHT}}, {"message": {"content": DRAFT}}]},
        {
            "candidates": [
                {"content": {"parts": [{"text": DRAFT, "thought": True}, {"text": RIGHT}]}}
            ]
        },
        {"role": "assistant", "content": [[1, 0, 2]]},
        {"message": "Done.", "moves": ["A → C"]},
        [{"from": "A", "to": "C", "text": "the only move"}],
    ],
)
def test_the_reply_is_unwrapped(answer):
    (row,) = hanoi.grade([{"disks": 1, "answer": answer}])
    assert row["verdict"]["outcome"] == "optimal"
    assert hanoi.reward(1, answer) == 1


def test_a_format_that_cannot_be_read_is_refused_before_any_row():
    with pytest.raises(InputError, match="cannot be read back"):
        hanoi.grade([], format="{disk}")
