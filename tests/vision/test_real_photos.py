"""A floor under the figures in docs/model-card.md, so that a change to the reader cannot lower them unnoticed."""

from benchmark.accuracy import clips, photos, weighted


def test_pipped_dice_from_sources_never_trained_on(real_dice):
    figures = weighted(photos(folder) for folder in sorted((real_dice / "d6-test").iterdir()))
    assert figures.right >= 0.96
    assert figures.silent <= 0.012
    assert figures.asked <= 0.12


def test_real_clips(real_dice):
    figures = weighted(clips(real_dice / "video" / name) for name in ("imciechan", "unr-tiradas"))
    assert (figures.right, figures.silent) == (1, 0)
