from scenes.kit import paint


def test_pictures_in_use_are_kept_and_the_others_make_room():
    @paint.kept
    def picture(name, height=1000):
        return paint.opaque((1000, height))

    used, unused = picture("used"), picture("unused")
    assert picture("used", height=5) is not used
    for other in range(paint.KEPT_PIXELS // 1000**2):
        picture(other)
        assert picture("used") is used
    assert picture("unused") is not unused
