"""`xlpoker review`."""

from pathlib import Path

import click

from xlpoker.files import write_new


@click.command()
@click.argument("history", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--hand", "hand_id", help="The number of the hand, where the file holds several.")
@click.option("--player", default="", help="Your name, where the history doesn't show which player you are.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="The new .xlsx file.")
def review_command(history: Path | None, hand_id: str | None, player: str, out: Path | None) -> None:
    """Write a review of one hand from a HISTORY file, or without one a blank review for a live hand."""
    from xlpoker.histories.files import read_file
    from xlpoker.review.start import blank_review, review_of
    from xlpoker.templates.review import review_workbook

    review = blank_review()
    if history:
        contents = read_file(history.read_bytes(), player)
        hands = {hand.id: hand for hand in contents.hands if hand_id in (None, hand.id)}
        refusals = [refusal for refusal in contents.refusals if hand_id in (None, refusal.id)]
        if (count := len(hands) + len(refusals)) > 1:
            raise click.ClickException(f"{history} holds {count:,} hands. Choose one with --hand.")
        if not hands:
            missing = f"{history} has no hand {hand_id or 'history'}."
            raise click.ClickException(refusals[0].detail if refusals else missing)
        review = review_of(*hands.values())
    out = out or Path(f"{review.file_stem}.xlsx")
    write_new(out, review_workbook(review))
    click.echo(f"Wrote {out.resolve()}")
