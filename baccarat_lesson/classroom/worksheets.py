"""Papers to print in black and white: worksheets with their keys, a rules card, pocket charts."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import cycle, islice
from math import ceil
from random import Random

from ..draw.chart import chart
from ..draw.chips import stack
from ..draw.documents import document
from ..draw.parts import blanks, box, heading, say, table
from ..draw.scene import picture
from ..game.bets import BETS, SIDE_BETS
from ..game.cards import Hand
from ..game.house import HouseRules
from ..game.payouts import pay_rule
from ..game.reasons import PLAYER_RULE
from ..teach.questions import Question
from ..teach.school.shoe import burn_rule, cut_rule
from ..teach.skills import skills_at
from ..teach.spots import Skill, Spot

MOST_SEATS, MOST_QUESTIONS = 300, 60


def _most_telling_first(skill: Skill, random: Random) -> list[Spot]:
    """The answers take turns, so that giving one of them throughout earns little."""
    ranks, seen = {}, Counter[object]()
    for spot in random.sample(skill.spots, len(skill.spots)):
        tier, answer = (spot not in skill.reviewed, -spot.weight), skill.ask(spot, random).answer
        seen[tier, answer] += 1
        ranks[spot] = *tier, seen[tier, answer]
    return sorted(ranks, key=ranks.__getitem__)


def versions(
    skills: Sequence[str], seats: int, count: int, seed: int, house: HouseRules
) -> list[list[Question]]:
    """Every version asks about the same situations, with its own cards and in its own order."""
    known, random = skills_at(house), Random(seed)
    if not skills or not set(skills) <= set(known):
        raise ValueError(f"Choose one or more skills from: {', '.join(known)}.")
    if not (1 <= seats <= MOST_SEATS and 1 <= count <= MOST_QUESTIONS):
        raise ValueError(f"Choose 1 to {MOST_SEATS} seats, and 1 to {MOST_QUESTIONS} questions.")
    pools = {name: cycle(_most_telling_first(known[name], random)) for name in skills}
    # The number picks one step of a coup or a table that takes several.
    plan = [(known[n], next(pools[n]), random.randrange(60)) for n in islice(cycle(pools), count)]
    papers = []
    for seat in range(seats):
        own = Random(f"{seed} {seat}")
        chains = [(list(skill.ask(spot, own).in_turn()), step) for skill, spot, step in plan]
        papers.append(own.sample([chain[step % len(chain)] for chain, step in chains], count))
    return papers


def _hand(name: str, hand: Hand) -> str:
    faces = "".join(f'<span class="bl-face">{card.rank}<br>{card.suit}</span>' for card in hand)
    return f"<div><small>{name}</small>{faces}</div>" if hand else ""


def _printed(number: int, question: Question) -> str:
    two = len(question.banker) > 0 or question.kind == "next card"
    unturned = question.kind == "burn" and question.here.burn != "value"
    shown = _hand("Player" if two else "", question.player) + _hand("Banker", question.banker)
    if unturned:
        shown = ""
    elif "results" in question.facts:
        shown = picture(question)
    elif question.kind == "count":
        shown = stack(question.stake, question.here)
    bets = (f"Seat {w.seat}: {w.stake:,} on {BETS[w.bet].title}." for w in question.wagers)
    numeric = question.choices and question.choices[0].label.isdigit()
    circled = [] if numeric else [f"○ {escape(c.label)}" for c in question.choices]
    written = [f"{question.typed} __________"] if question.typed or numeric else []
    return box(
        "question",
        say(question.prompt, f"{number}."),
        box("faces", shown),
        say(" ".join(bets)) if question.kind == "seat" else "",
        box("row circle", *(f"<span>{each}</span>" for each in written + circled)),
    )


def _rules_card(house: HouseRules) -> str:
    play = [
        ("Values", "An ace is 1. Cards from 2 to 9 count their number. Tens and pictures are 0."),
        ("Total", "Add the values, and keep the last digit. The hand closer to nine wins."),
        ("The deal", "Player, Banker, Player, Banker."),
        ("1. Natural", "If either hand has 8 or 9 in two cards, neither draws."),
        ("2. Player", f"{PLAYER_RULE}."),
        ("3. Banker", "Banker goes by the chart below."),
    ]
    offered = ("player", "banker", "tie", *(bet for bet in SIDE_BETS if bet in house.side_bets))
    pays = [(BETS[bet].title, pay_rule(bet, house)) for bet in offered]
    return box(
        "paper",
        heading("Baccarat on one page"),
        table((), play, "rules"),
        chart(),
        heading("What wins pay", 3),
        table((), pays, "rules"),
        say("On a tie, Player and Banker bets are returned. Every bet loses in the long run."),
        heading("The shoe", 3),
        say(f"{burn_rule(house)} {cut_rule(house)}"),
        box("small", say(f"House rules: {house.name}.")),
    )


def papers(
    skills: Sequence[str], seats: int, count: int, seed: int, house: HouseRules
) -> dict[str, bytes]:
    """Every file to print, by its name."""
    sheets = keys = ""
    for seat, questions in enumerate(versions(skills, seats, count, seed, house), start=1):
        version = f"set {seed}, version {seat}"
        asked = (_printed(number, question) for number, question in enumerate(questions, start=1))
        about = f"House rules: {house.name}. Write or mark each answer."
        top = box("row title", heading(f"Baccarat: {version}"), box("small", say(about)))
        # A browser repeats a table's head on each sheet, so none can lose its owner.
        head, body = top + blanks("Name", "Date"), box("questions", *asked)
        laid = f'<table role="presentation"><thead><tr><td>{head}</thead><tr><td>{body}</table>'
        sheets += box("paper page", laid)
        rows = ((n, q.caption, q.explanation) for n, q in enumerate(questions, start=1))
        keys += box("paper key", heading(f"Key to {version}", 3), table((), rows, "rules"))
    pocket = box("pocket", chart(), say(f"A natural 8 or 9 stops both hands. {PLAYER_RULE}."))
    made = {
        "papers": sheets,
        "keys": keys,
        "rules-card": _rules_card(house),
        "pocket-tableau": box("pockets page", pocket * 6) * ceil(seats / 6),
    }
    return {
        f"{name}.html": document(name.replace("-", " ").capitalize(), body, "plain")
        for name, body in made.items()
    }
