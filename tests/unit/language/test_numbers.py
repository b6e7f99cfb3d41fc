import pytest

from platewise.language.text.digits import numbers_in, with_digits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sixty-eight kilos", "68 kilos"),
        ("a hundred and five", "105"),
        ("one eighty five", "185"),
        ("two thousand one hundred", "2100"),
        ("eighteen hundred", "1800"),
        ("seventy two point five", "72.5"),
        ("72,5 kg", "72.5 kg"),
        ("2,100 kcal", "2100 kcal"),
        ("29,165,60", "29,165,60"),
        ("1½ cups", "1.5 cups"),
        ("1/3 cup", "0.333 cup"),
        ("two and a half litres", "2.5 litres"),
        ("an hour and a half", "1.5 hour"),
        ("half a litre", "0.5 litre"),
        ("half seven", "half 7"),
        ("10k steps", "10000 steps"),
        ("someone often", "someone often"),
    ],
)
def test_numbers_become_digits(text, expected):
    assert with_digits(text) == expected


def test_each_number_is_found():
    assert numbers_in("three sets of twelve at 22,5") == [3, 12, 22.5]
