from omadigest.core.records.base import record, replace


@record
class Parent:
    kept: str
    changed: int


@record
class Child(Parent):
    own: str


def test_a_copy_keeps_inherited_fields_and_leaves_the_original_alone():
    original = Child(kept="a", changed=1, own="b")
    assert replace(original, changed=2) == Child(kept="a", changed=2, own="b")
    assert original.changed == 1
